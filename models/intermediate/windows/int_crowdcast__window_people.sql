{{ config(enabled=crowdcast.has_log()) }}

with windows as (

    select * from {{ ref('int_crowdcast__windows') }}
    where purpose not in ('exploration'{{ ", 'thesis'" if not crowdcast.is_thesis() }})

),

window_jobs as (

    select
        window_id,
        hour_at,
        job_id,
        true as is_own
    from windows

    union all

    select
        window_id,
        hour_at,
        predecessor_id as job_id,
        false as is_own
    from windows

),

worked as (

    select
        window_jobs.window_id,
        window_jobs.is_own,
        hourly.contributor_id,
        hourly.tasks,
        cast({{ crowdcast.hours_between('hourly.hour_at', 'window_jobs.hour_at') }} as bigint) as hours_ago
    from window_jobs
    inner join {{ ref('core_crowdcast__contributor_job_hours') }} as hourly
        on window_jobs.job_id = hourly.job_id and window_jobs.hour_at > hourly.hour_at

    union all

    select
        windows.window_id,
        true as is_own,
        tasks.contributor_id,
        1 as tasks,
        0 as hours_ago
    from windows
    inner join {{ ref('crowdcast__tasks') }} as tasks
        on windows.job_id = tasks.job_id and windows.hour_at = tasks.hour_at
    where tasks.submitted_at <= windows.seen_until

),

-- A task counts for less as it ages. Whole numbers rank alike in any order of adding.
weighed as (

    select
        *,
        tasks * cast(floor(1e6 / (hours_ago + 48)) as bigint) as weight
    from worked
    where contributor_id is not null and hours_ago <= {{ crowdcast.roster_hours() }}

),

ranked as (

    select
        window_id,
        contributor_id,
        count(distinct hours_ago) >= 30 as is_regular,
        row_number() over (
            partition by window_id
            order by
                sum(case when is_own then weight else 0 end) desc,
                sum(weight) desc,
                contributor_id asc
        ) as place
    from weighed
    group by window_id, contributor_id

),

on_the_calendar as (

    select distinct contributor_id from {{ ref('crowdcast__days_off') }}

)

-- The others are forecast as one group, which costs the same however many they are. Regulars are
-- named in any case, as they may come from another job or move to one.
select
    ranked.window_id,
    windows.purpose,
    windows.is_pooled,
    ranked.contributor_id,
    cast(row_number() over (partition by ranked.window_id order by ranked.place) - 1 as integer) as person
from ranked
inner join windows on ranked.window_id = windows.window_id
left join on_the_calendar on ranked.contributor_id = on_the_calendar.contributor_id
where
    ranked.place <= 32
    or (ranked.place <= 500 and on_the_calendar.contributor_id is not null)
    or (ranked.place <= 500 and ranked.is_regular)
