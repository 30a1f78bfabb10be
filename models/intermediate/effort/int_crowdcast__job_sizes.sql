{{ config(enabled=crowdcast.has_log()) }}

-- A job's size counts as known at launch: its target or, once it is over, what it came to.
with sized as (

    select
        jobs.*,
        coalesce(jobs.first_task_at, build.as_of) as launch_at,
        coalesce(
            jobs.target_tasks,
            ceil(jobs.target_tokens * 1e0 * jobs.n_tasks / nullif(jobs.n_tokens, 0)),
            case when jobs.status in ('finished', 'inactive') then nullif(jobs.n_tasks, 0) end
        ) as size_tasks
    from {{ ref('crowdcast__jobs') }} as jobs
    cross join {{ ref('crowdcast__build_info') }} as build

)

select
    job_id,
    status,
    job_type,
    language,
    n_entities,
    launch_at,
    n_tasks,
    effort_hours,
    cast(size_tasks as bigint) as size_tasks,
    coalesce(target_tokens, size_tasks * 1e0 * n_tokens / nullif(n_tasks, 0)) as size_tokens
from sized
