{{ config(alias='job_hourly', enabled=crowdcast.has_log()) }}

with spans as (

    select
        jobs.job_id,
        jobs.target_tasks,
        jobs.target_tokens,
        jobs.status = 'running' as is_running,
        {{ crowdcast.hour_of('jobs.first_task_at') }} as first_hour_at,
        {{ crowdcast.hour_of(
            "case when jobs.status = 'running' then build.as_of else jobs.last_task_at end"
        ) }} as last_hour_at
    from {{ ref('crowdcast__jobs') }} as jobs
    cross join {{ ref('crowdcast__build_info') }} as build
    where jobs.n_tasks > 0

),

numbered_hours as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence(
            0, 'cast(' ~ crowdcast.hours_between('first_hour_at', 'last_hour_at') ~ ' as bigint)'
        )) }} as job_hour
    from spans

),

spine as (

    select
        *,
        {{ crowdcast.add_hours('first_hour_at', 'job_hour') }} as hour_at
    from numbered_hours

),

accumulated as (

    select
        spine.job_id,
        spine.hour_at,
        spine.job_hour,
        spine.target_tasks,
        spine.target_tokens,
        active.new_contributors,
        active.work_ms,
        active.tasks,
        active.tokens,
        active.contributors,
        not spine.is_running or spine.hour_at < spine.last_hour_at as is_complete,
        sum(active.work_ms) over so_far as cumulative_ms,
        sum(active.tasks) over so_far as cumulative_tasks,
        sum(case when active.work_ms is not null then active.tasks end) over so_far as timed_tasks,
        sum(active.tokens) over so_far as cumulative_tokens,
        sum(active.new_contributors) over so_far as cumulative_contributors
    from spine
    left join {{ ref('core_crowdcast__active_hours') }} as active
        on spine.job_id = active.job_id and spine.hour_at = active.hour_at
    window so_far as (partition by spine.job_id order by spine.job_hour rows unbounded preceding)

)

-- Until a job's first duration or token count, those totals are unknown rather than zero.
select
    job_id,
    hour_at,
    job_hour,
    is_complete,
    case when cumulative_ms is not null then coalesce(work_ms, 0) / 3.6e6 end as hours,
    coalesce(tasks, 0) as tasks,
    case when cumulative_tokens is not null then coalesce(tokens, 0) end as tokens,
    coalesce(contributors, 0) as contributors,
    coalesce(new_contributors, 0) as new_contributors,
    cumulative_ms / 3.6e6 as cumulative_hours,
    cast(cumulative_tasks as bigint) as cumulative_tasks,
    cast(cumulative_tokens as bigint) as cumulative_tokens,
    cast(cumulative_contributors as bigint) as cumulative_contributors,
    cumulative_ms / 3.6e6 / timed_tasks as hours_per_task,
    cast(coalesce(
        target_tasks, ceil(target_tokens * 1e0 * cumulative_tasks / nullif(cumulative_tokens, 0))
    ) as bigint) as target_tasks
from accumulated
