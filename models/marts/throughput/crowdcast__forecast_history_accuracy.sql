{{ config(alias='forecast_history_accuracy', enabled=crowdcast.has_log()) }}

with hourly as (

    select * from {{ ref('crowdcast__job_hourly') }}

),

-- An hour after a job's last task has no row, and came to nothing. A forecast from before the
-- start of today's log cannot be scored, nor can one for other work under the same job id.
outcomes as (

    select
        history.*,
        coalesce({{ crowdcast.metric_value('history.metric', 'hourly') }}, 0) as actual,
        coalesce({{ crowdcast.metric_value('history.metric', 'last_seen') }}, 0) as last_actual
    from {{ ref('crowdcast__forecast_history') }} as history
    inner join {{ ref('crowdcast__jobs') }} as jobs on history.job_id = jobs.job_id
    cross join {{ ref('crowdcast__build_info') }} as build
    left join {{ ref('int_crowdcast__earlier_builds') }} as earlier
        on history.issued_at = earlier.built_at and history.job_id = earlier.job_id
    left join hourly on history.job_id = hourly.job_id and history.forecast_at = hourly.hour_at
    left join hourly as last_seen
        on
            history.job_id = last_seen.job_id
            and {{ crowdcast.add_hours('history.cutoff_at', -1) }} = last_seen.hour_at
    where
        coalesce(earlier.is_same_job, true)
        and history.cutoff_at >= {{ crowdcast.hour_of('jobs.first_task_at') }}
        and history.forecast_at < {{ crowdcast.hour_of('build.as_of') }}
        and (history.metric = 'tasks' or jobs.effort_hours is not null)

),

scores as (

    {{ crowdcast.accuracy('outcomes', ['metric', 'model', 'job_id']) }}

)

select * from scores
