{{ config(alias='jobs', enabled=crowdcast.has_log()) }}

{%- set inactive_days = var('crowdcast_inactive_days') | int %}

with described as (

    select * from {{ ref('core_crowdcast__job_rows') }}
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
        cast(sum(active.accepted) as bigint) as n_accepted,
        cast(sum(active.rejected) as bigint) as n_rejected,
        cast(sum(active.tokens) as bigint) as n_tokens,
        cast(sum(active.new_contributors) as bigint) as n_contributors,
        sum(active.work_ms) / 3.6e6 as effort_hours
    from {{ ref('core_crowdcast__active_hours') }} as active
    left join {{ ref('core_crowdcast__exported_jobs') }} as exported
        on active.job_id = exported.job_id
    group by active.job_id

),

-- A platform's own target is met by rejected work too: MTurk does not offer it again.
counted as (

    select
        worked.job_id,
        worked.n_tasks - case
            when described.target_tasks is null and worked.target_tasks is not null then 0
            else coalesce(worked.n_rejected, 0)
        end as n_tasks
    from worked
    left join described on worked.job_id = described.job_id

),

silences as (

    select
        worked.job_id,
        {{ crowdcast.hours_between('worked.last_task_at', 'build.as_of') }} / 24 as days,
        {{ crowdcast.day_number(crowdcast.local_date('worked.last_task_at')) }} + 1 as first_day,
        {{ crowdcast.day_number(crowdcast.local_date('build.as_of')) }} as last_day
    from worked
    cross join {{ ref('crowdcast__build_info') }} as build

),

-- A shutdown of up to a quarter does not count toward a silence.
silent_days as (

    select
        job_id,
        {{ crowdcast.explode(crowdcast.sequence('first_day', 'last_day')) }} as day
    from silences
    where days between {{ inactive_days }} and {{ inactive_days }} + 92

),

excused as (

    select
        silent_days.job_id,
        count(distinct silent_days.day) as days
    from silent_days
    inner join {{ ref('crowdcast__days_off') }} as days_off
        on
            silent_days.day between {{ crowdcast.day_number('days_off.starts_on') }}
            and {{ crowdcast.day_number('days_off.ends_on') }}
            and silent_days.job_id = coalesce(days_off.job_id, silent_days.job_id)
    where days_off.contributor_id is null and days_off.share = 0
    group by silent_days.job_id

)

select
    coalesce(described.job_id, worked.job_id) as job_id,
    case
        when described.closed_at <= build.as_of then 'finished'
        when worked.job_id is null then 'planned'
        -- Four days of silence outlast a long weekend: then such a job is taken to be over.
        when
            silences.days < 4
            and {{ crowdcast.is_well_past(
                'counted.n_tasks', 'coalesce(described.target_tasks, worked.target_tasks)'
            ) }}
            then 'running'
        when counted.n_tasks >= coalesce(described.target_tasks, worked.target_tasks) then 'finished'
        when
            described.target_tasks is null
            and worked.n_tokens * 1e0 * counted.n_tasks / worked.n_tasks >= described.target_tokens
            then 'finished'
        when described.deadline_at > build.as_of then 'running'
        when silences.days - coalesce(excused.days, 0) > {{ inactive_days }} then 'inactive'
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
    described.unread_values,
    coalesce(counted.n_tasks, 0) as n_counted,
    coalesce(worked.n_accepted, 0) as n_accepted,
    coalesce(worked.n_rejected, 0) as n_rejected,
    worked.n_accepted * 1e0 / nullif(worked.n_accepted + worked.n_rejected, 0) as acceptance_rate,
    described.priority,
    described.depends_on,
    described.budget,
    described.currency,
    described.fee_percent,
    described.hourly_basis
from described
full outer join worked on described.job_id = worked.job_id
left join counted on worked.job_id = counted.job_id
left join silences on worked.job_id = silences.job_id
left join excused on worked.job_id = excused.job_id
cross join {{ ref('crowdcast__build_info') }} as build
