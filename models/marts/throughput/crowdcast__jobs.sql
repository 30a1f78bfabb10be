{{ config(alias='jobs', enabled=crowdcast.has_log()) }}

with described as (

    select * from {{ ref('int_crowdcast__job_rows') }}
    where reason is null

),

worked as (

    select
        active.job_id,
        max(exported.title) as title,
        max(exported.job_type) as job_type,
        max(exported.target_tasks) as target_tasks,
        min(active.first_task_at) as first_task_at,
        max(active.last_task_at) as last_task_at,
        cast(sum(active.tasks) as bigint) as n_tasks,
        cast(sum(active.tokens) as bigint) as n_tokens,
        cast(sum(active.new_contributors) as bigint) as n_contributors,
        sum(active.work_ms) / 3.6e6 as effort_hours
    from {{ ref('int_crowdcast__active_hours') }} as active
    left join {{ ref('int_crowdcast__exported_jobs') }} as exported
        on active.job_id = exported.job_id
    group by active.job_id

)

select
    coalesce(described.job_id, worked.job_id) as job_id,
    case
        when described.closed_at <= build.as_of then 'finished'
        when worked.job_id is null then 'planned'
        when worked.n_tasks >= coalesce(described.target_tasks, worked.target_tasks) then 'finished'
        when described.target_tasks is null and worked.n_tokens >= described.target_tokens
            then 'finished'
        when
            {{ crowdcast.hours_between('worked.last_task_at', 'build.as_of') }}
            > 24 * {{ var('crowdcast_inactive_days') | int }}
            then 'inactive'
        else 'running'
    end as status,
    coalesce(described.title, worked.title) as title,
    described.description,
    coalesce(described.job_type, worked.job_type) as job_type,
    described.language,
    described.n_entities,
    described.created_at,
    described.deadline_at,
    described.closed_at,
    coalesce(described.target_tasks, worked.target_tasks) as target_tasks,
    described.target_tokens,
    described.hourly_rate,
    described.reward,
    described.readability,
    worked.first_task_at,
    worked.last_task_at,
    coalesce(worked.n_tasks, 0) as n_tasks,
    worked.n_tokens,
    coalesce(worked.n_contributors, 0) as n_contributors,
    worked.effort_hours,
    worked.n_tokens / nullif(60 * worked.effort_hours, 0) as tokens_per_minute,
    described.unread_values
from described
full outer join worked on described.job_id = worked.job_id
cross join {{ ref('crowdcast__build_info') }} as build
