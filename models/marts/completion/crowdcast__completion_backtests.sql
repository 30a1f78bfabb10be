{{ config(alias='completion_backtests', enabled=crowdcast.has_log(), tags='backtest') }}

with checkpoints as (

    select
        *,
        -- As decimals, so that 0.55 of 100 tasks is task 55 and not 56.
        {{ crowdcast.explode(crowdcast.list_of(crowdcast.completion_progress())) }} as progress
    from {{ ref('int_crowdcast__finishes') }}
    where target_tasks is not null

),

reached as (

    select
        checkpoints.*,
        tasks.submitted_at as cutoff_at,
        case when checkpoints.progress > 0 then tasks.tasks_done else 0 end as tasks_done
    from checkpoints
    inner join {{ ref('int_crowdcast__task_sequence') }} as tasks
        on
            checkpoints.job_id = tasks.job_id
            and greatest(ceil(checkpoints.progress * checkpoints.target_tasks), 1)
            = tasks.task_number
    where tasks.task_number <= checkpoints.n_tasks

),

points as (

    select
        *,
        greatest(target_tasks - tasks_done, 0) as tasks_left
    from reached

),

distributions as (

    {{ crowdcast.finish_distributions('points') }}

)

select
    job_id,
    cast(progress as double) as progress,
    'auto' as model,
    cutoff_at,
    {{ crowdcast.finish_quantiles() }},
    finished_at
from distributions

union all

select
    job_id,
    cast(progress as double) as progress,
    'linear_pace' as model,
    cutoff_at,
    null as finish_p10,
    {{ crowdcast.add_hours('cutoff_at', 'state.elapsed_hours * tasks_left / tasks_done') }}
        as finish_p50,
    null as finish_p90,
    finished_at
from distributions
where tasks_done > 0
