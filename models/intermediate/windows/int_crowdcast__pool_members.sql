{{ config(enabled=crowdcast.has_log()) }}

{%- set most_live, most_in_a_backtest, hours_on_the_bench = 1000, 10, 96 %}
{%- set hour_before = 'lag(hour_at) over (partition by job_id order by hour_at)' %}

with cutoffs as (

    select
        *,
        row_number() over (order by purpose, job_id, cutoff_at) as cutoff_number
    from {{ ref('int_crowdcast__cutoffs') }}

),

jobs as (

    select
        jobs.*,
        pooled.staffed_at,
        pooled.pooled_at,
        coalesce(pooled.is_linked, false) as is_linked,
        finishes.known_at as ended_at
    from {{ ref('crowdcast__jobs') }} as jobs
    left join {{ ref('int_crowdcast__pooled_jobs') }} as pooled on jobs.job_id = pooled.job_id
    left join {{ ref('int_crowdcast__finishes') }} as finishes on jobs.job_id = finishes.job_id

),

plans as (

    select * from {{ ref('int_crowdcast__plan_rows') }}
    where scenario_is_sound

),

in_plans as (

    select job_id from plans

    union distinct

    select job_id from {{ ref('core_crowdcast__contributor_job_hours') }}
    where contributor_id in (select plans.contributor_id from plans)

),

-- Today's open jobs form one pool, with those that have just ended and whose people are free.
live as (

    select
        'live' as purpose,
        jobs.job_id,
        coalesce(cutoffs.cutoff_at, build.as_of) as cutoff_at,
        build.as_of as seen_until,
        cutoffs.job_id is null as is_companion,
        coalesce(jobs.pooled_at <= build.as_of, false) or jobs.n_tasks = 0 as is_pooled,
        jobs.job_id in (select in_plans.job_id from in_plans) as is_in_a_plan,
        jobs.is_linked or jobs.priority is not null as is_steered,
        jobs.deadline_at
    from jobs
    cross join {{ ref('crowdcast__build_info') }} as build
    left join cutoffs on jobs.job_id = cutoffs.job_id and cutoffs.purpose = 'live'
    where
        cutoffs.job_id is not null or (
            jobs.status = 'finished' and jobs.pooled_at <= build.as_of
            and {{ crowdcast.hours_between('jobs.ended_at', 'build.as_of') }} <= {{ hours_on_the_bench }}
        )

),

ranked as (

    select
        *,
        row_number() over (
            order by not is_pooled, not is_steered, deadline_at nulls last, job_id
        ) <= {{ most_live }} and is_pooled as has_room
    from live

),

-- A job is under way from its first hour until two weeks after its last, and again if it resumes.
spells as (

    select
        job_id,
        min(first_task_at) as starts_at,
        {{ crowdcast.add_hours('max(hour_at)', 336) }} as ends_at
    from (
        select
            *,
            count(case when silent_hours > 336 then 1 end) over (partition by job_id order by hour_at)
                as spell
        from (
            select
                job_id,
                hour_at,
                first_task_at,
                {{ crowdcast.hours_between(hour_before, 'hour_at') }} as silent_hours
            from {{ ref('core_crowdcast__active_hours') }}
            where job_id in (select pooled.job_id from {{ ref('int_crowdcast__pooled_jobs') }} as pooled)
        ) as gaps
    ) as numbered
    group by job_id, spell

),

-- In a backtest a job exists from its created_at, or else from its first task.
existing as (

    select
        spells.job_id,
        greatest(spells.starts_at, jobs.pooled_at) as starts_at,
        least(spells.ends_at, {{ crowdcast.add_hours('jobs.ended_at', hours_on_the_bench) }}) as ends_at,
        false as is_planned
    from spells
    inner join jobs on spells.job_id = jobs.job_id

    union all

    select
        jobs.job_id,
        jobs.created_at as starts_at,
        least(jobs.first_task_at, jobs.closed_at, build.as_of) as ends_at,
        true as is_planned
    from jobs
    cross join {{ ref('crowdcast__build_info') }} as build
    where jobs.created_at is not null and jobs.target_tasks is not null

),

companions as (

    select
        cutoffs.purpose,
        existing.job_id,
        cutoffs.cutoff_at,
        cutoffs.seen_until,
        cutoffs.cutoff_number,
        count(*) over (partition by cutoffs.cutoff_number) < {{ most_in_a_backtest }} as has_room
    from cutoffs
    inner join jobs on cutoffs.job_id = jobs.job_id and cutoffs.cutoff_at >= jobs.pooled_at
    inner join existing on cutoffs.cutoff_at >= existing.starts_at and cutoffs.cutoff_at <= existing.ends_at
    where
        cutoffs.purpose in ('backtest', 'completion') and cutoffs.job_id != existing.job_id
        -- A task at the very cutoff is known only to a window that sees into its hour.
        and case
            when existing.is_planned then cutoffs.cutoff_at < existing.ends_at or cutoffs.seen_until is null
            else true
        end

)

select
    purpose,
    job_id,
    cutoff_at,
    seen_until,
    case when has_room or is_in_a_plan then 0 end as pool_id,
    is_companion,
    has_room as may_share_people
from ranked
where has_room or not is_companion

union all

select
    purpose,
    job_id,
    cutoff_at,
    seen_until,
    case
        when cutoff_number in (
            select companions.cutoff_number from companions
            where companions.has_room
        ) then cutoff_number
    end as pool_id,
    false as is_companion,
    true as may_share_people
from cutoffs
where purpose != 'live'

union distinct

select
    purpose,
    job_id,
    cutoff_at,
    seen_until,
    cutoff_number as pool_id,
    true as is_companion,
    true as may_share_people
from companions
where has_room
