{{ config(alias='completion_backtests', enabled=crowdcast.has_log(), tags='backtest') }}

with runs as (

    select * from {{ ref('int_crowdcast__auto_runs') }}
    where purpose in ('completion', 'launch')

),

predicted as (

    select
        checkpoints.*,
        runs.tasks_done,
        runs.tasks_left,
        runs.outlook,
        jobs.first_task_at
    from {{ ref('int_crowdcast__checkpoints') }} as checkpoints
    inner join runs
        on
            checkpoints.purpose = runs.purpose
            and checkpoints.job_id = runs.job_id
            and checkpoints.cutoff_at = runs.cutoff_at
    inner join {{ ref('crowdcast__jobs') }} as jobs on checkpoints.job_id = jobs.job_id

),

-- One row for each model, without a union, which would make Spark forecast twice.
by_model as (

    select
        *,
        {{ crowdcast.explode(crowdcast.list_of(["'auto'", "'linear_pace'"])) }} as model
    from predicted

)

select
    job_id,
    progress,
    model,
    cutoff_at,
    case when model = 'auto' then {{ crowdcast.finish_at('p10') }} end as finish_p10,
    case
        when model = 'auto' then {{ crowdcast.finish_at('p50') }}
        else {{ crowdcast.add_hours(
            'cutoff_at', crowdcast.hours_between('first_task_at', 'cutoff_at') ~ ' * tasks_left / tasks_done'
        ) }}
    end as finish_p50,
    case when model = 'auto' then {{ crowdcast.finish_at('p90') }} end as finish_p90,
    finished_at
from by_model
where model = 'auto' or tasks_done > 0
