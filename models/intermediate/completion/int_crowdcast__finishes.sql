{{ config(enabled=crowdcast.has_log()) }}

-- Work that arrives after the target is met, or after closing, does not move a job's finish.
with finishes as (

    select
        jobs.job_id,
        jobs.job_type,
        jobs.target_tasks,
        jobs.closed_at,
        min(tasks.submitted_at) as first_task_at,
        max(tasks.submitted_at) as finished_at,
        max(tasks.task_number) as n_tasks
    from {{ ref('crowdcast__jobs') }} as jobs
    inner join {{ ref('int_crowdcast__task_sequence') }} as tasks on jobs.job_id = tasks.job_id
    where
        (jobs.status = 'finished' or jobs.n_tasks >= jobs.target_tasks)
        and coalesce(tasks.task_number <= jobs.target_tasks, true)
        and coalesce(tasks.submitted_at <= jobs.closed_at, true)
    group by jobs.job_id, jobs.job_type, jobs.target_tasks, jobs.closed_at

)

select
    job_id,
    coalesce(job_type, '') as job_type,
    target_tasks,
    n_tasks,
    first_task_at,
    finished_at,
    case when n_tasks = target_tasks then finished_at else coalesce(closed_at, finished_at) end
        as known_at
from finishes
