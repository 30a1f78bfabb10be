{{ config(enabled=crowdcast.has_log()) }}

-- A planned job that has only a size in tokens borrows its type's tokens a task.
with jobs as (

    select
        *,
        coalesce(
            target_tokens * 1e0 / target_tasks,
            n_tokens * 1e0 / nullif(n_tasks, 0),
            case
                when n_tasks = 0 and target_tokens is not null
                    then
                        sum(n_tokens * 1e0) over same_type
                        / sum(case when n_tokens > 0 then n_tasks end) over same_type
            end
        ) as tokens_per_task
    from {{ ref('crowdcast__jobs') }}
    window same_type as (partition by job_type)

),

targeted as (

    select
        *,
        cast(
            coalesce(target_tasks, ceil(target_tokens / nullif(tokens_per_task, 0))) as bigint
        ) as tasks_wanted
    from jobs

),

-- A job's size counts as known at launch: its target or, once it is over, what it came to.
sized as (

    select
        *,
        coalesce(
            tasks_wanted, case when status in ('finished', 'inactive') then nullif(n_tasks, 0) end
        ) as size_tasks
    from targeted

)

select
    sized.job_id,
    sized.status,
    coalesce(sized.job_type, '') as job_type,
    sized.language,
    sized.n_entities,
    sized.readability,
    coalesce(sized.first_task_at, greatest(build.as_of, sized.created_at)) as launch_at,
    sized.n_tasks,
    sized.effort_hours,
    sized.tokens_per_task,
    sized.size_tasks,
    coalesce(sized.target_tokens, sized.size_tasks * sized.tokens_per_task) as size_tokens,
    case
        when sized.status = 'finished' then 0
        when sized.n_tasks >= sized.target_tasks then null  -- it runs on, well past its target
        else sized.tasks_wanted - sized.n_tasks
    end as tasks_left
from sized
cross join {{ ref('crowdcast__build_info') }} as build
