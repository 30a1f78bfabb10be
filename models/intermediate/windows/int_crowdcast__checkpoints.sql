{{ config(enabled=crowdcast.has_log()) }}

with finishes as (

    select
        *,
        row_number() over (order by finished_at desc, job_id asc) as recency
    from {{ ref('int_crowdcast__finishes') }}
    where target_tasks is not null

),

shares as (

    select
        *,
        -- As decimals, so that 0.55 of 100 tasks is task 55 and not 56.
        {{ crowdcast.explode(crowdcast.list_of(crowdcast.settings().completion_progress)) }} as progress
    from finishes
    where recency <= {{ var('crowdcast_completion_jobs') | int }}

)

select
    shares.job_id,
    cast(shares.progress as double) as progress,
    case when shares.progress > 0 then 'completion' else 'launch' end as purpose,
    tasks.submitted_at as cutoff_at,
    shares.finished_at
from shares
inner join {{ ref('int_crowdcast__task_sequence') }} as tasks
    on
        shares.job_id = tasks.job_id
        and greatest(ceil(shares.progress * shares.target_tasks), 1) = tasks.task_number
where tasks.task_number <= shares.n_tasks
