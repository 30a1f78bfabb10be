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

),

reviewed as (

    select
        job_id,
        sum(n_rejected) as n_rejected,
        max(n_judged) as n_judged
    from {{ ref('int_crowdcast__reviews') }}
    group by job_id

),

-- A planned job can expect the rejections of its type.
with_reviews as (

    select
        sized.*,
        case
            when sized.status = 'finished' then 0
            when sized.n_counted >= sized.target_tasks then null  -- it runs on, well past its target
            else sized.tasks_wanted - sized.n_counted
        end as tasks_left,
        coalesce(sized.n_tasks - reviewed.n_judged, 0) as n_waiting,
        case
            when sized.n_tasks > 0 then reviewed.n_rejected else sum(reviewed.n_rejected) over same_type
        end as n_to_redo,
        case
            when sized.n_tasks > 0 then reviewed.n_judged
            else sum(coalesce(reviewed.n_judged, sized.n_accepted)) over same_type
        end as n_judged
    from sized
    left join reviewed on sized.job_id = reviewed.job_id
    window same_type as (partition by sized.job_type)

),

rated as (

    select
        *,
        {{ crowdcast.rejection_rate('n_to_redo', 'n_judged') }} as rate,
        1 / (coalesce(n_judged, 0) + 1e0) + 1 / (tasks_left + n_waiting + 1e0) as rate_doubt
    from with_reviews

)

{%- set margin = '1.28 * sqrt(rate * (1 - rate) * rate_doubt)' %}
{%- set lowest_rate = 'greatest(rate - ' ~ margin ~ ', 0)' %}
{%- set highest_rate = 'least(rate + ' ~ margin ~ ', 0.97)' %}

select
    rated.job_id,
    rated.status,
    coalesce(rated.job_type, '') as job_type,
    rated.language,
    rated.n_entities,
    rated.readability,
    coalesce(rated.first_task_at, greatest(build.as_of, rated.created_at)) as launch_at,
    rated.n_tasks,
    rated.n_counted,
    rated.effort_hours,
    rated.tokens_per_task,
    rated.size_tasks,
    coalesce(rated.target_tokens, rated.size_tasks * rated.tokens_per_task) as size_tokens,
    rated.tasks_left,
    rated.n_waiting,
    rated.rate as rejection_rate,
    rated.tasks_left + {{ crowdcast.rework('tasks_left', 'n_waiting', 'rate') }} as tasks_to_do,
    rated.tasks_left + {{ crowdcast.rework('tasks_left', 'n_waiting', lowest_rate) }} as tasks_to_do_p10,
    rated.tasks_left + {{ crowdcast.rework('tasks_left', 'n_waiting', highest_rate) }} as tasks_to_do_p90
from rated
cross join {{ ref('crowdcast__build_info') }} as build
