{{ config(enabled=crowdcast.has_log()) }}

with finishes as (

    select
        *,
        row_number() over (order by finished_at desc, job_id asc) as recency
    from {{ ref('int_crowdcast__finishes') }}
    where target_tasks is not null

),

-- The finish to be scored against is the one that all reviews leave, however late they came.
after_rework as (

    select
        job_id,
        min(case when n_counted >= target_tasks then submitted_at end) as finished_at
    from (
        select
            tasks.job_id,
            tasks.submitted_at,
            jobs.target_tasks,
            count(*) over (partition by tasks.job_id order by tasks.submitted_at) as n_counted
        from {{ ref('crowdcast__tasks') }} as tasks
        inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id
        where jobs.n_counted < jobs.n_tasks and coalesce(tasks.review_status, '') != 'rejected'
    ) as kept
    group by job_id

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
    coalesce(after_rework.finished_at, shares.finished_at) as finished_at
from shares
inner join {{ ref('int_crowdcast__task_sequence') }} as tasks
    on
        shares.job_id = tasks.job_id
        and greatest(ceil(shares.progress * shares.target_tasks), 1) = tasks.task_number
inner join {{ ref('crowdcast__jobs') }} as jobs on shares.job_id = jobs.job_id
left join after_rework on shares.job_id = after_rework.job_id
where
    tasks.task_number <= shares.n_tasks
    and (jobs.status = 'finished' or jobs.n_counted >= jobs.target_tasks)
