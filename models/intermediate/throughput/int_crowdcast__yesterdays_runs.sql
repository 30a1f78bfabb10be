{{ config(enabled=crowdcast.has_log()) }}

-- Made anew rather than read from the history, so that a first build can raise the alert too.
with yesterdays_windows as (

    select
        series.job_id,
        series.metric,
        series.complete_hours - 24 as cutoff_hour
    from {{ ref('int_crowdcast__series') }} as series
    inner join {{ ref('crowdcast__jobs') }} as jobs on series.job_id = jobs.job_id
    where jobs.status = 'running' and series.metric = 'tasks' and series.complete_hours >= 27

)

{{ crowdcast.run_models('yesterdays_windows', 24, ['auto'], level=90) }}
