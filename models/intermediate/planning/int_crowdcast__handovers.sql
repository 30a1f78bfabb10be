{{ config(enabled=crowdcast.has_log()) }}

with staffed as (

    select
        pooled.job_id,
        pooled.staffed_at,
        jobs.first_task_at,
        finishes.finished_at,
        finishes.known_at as ended_at
    from {{ ref('int_crowdcast__pooled_jobs') }} as pooled
    inner join {{ ref('crowdcast__jobs') }} as jobs on pooled.job_id = jobs.job_id
    left join {{ ref('int_crowdcast__finishes') }} as finishes on pooled.job_id = finishes.job_id
    where pooled.staffed_at is not null

),

worked as (

    select
        hourly.*,
        staffed.finished_at
    from {{ ref('core_crowdcast__contributor_job_hours') }} as hourly
    inner join staffed on hourly.job_id = staffed.job_id
    where hourly.contributor_id is not null

),

last_crews as (

    select
        job_id,
        count(distinct contributor_id) as n_people
    from worked
    where {{ crowdcast.hours_between('first_task_at', 'finished_at') }} between 0 and 168
    group by job_id

),

-- A person's first hour on a job, and the job that they came from.
moves as (

    select
        from_job_id,
        job_id as to_job_id,
        {{ crowdcast.add_hours('hour_at', 1) }} as moved_at,
        count(*) as n_people
    from (
        select
            job_id,
            hour_at,
            lag(job_id) over (partition by contributor_id order by first_task_at, job_id) as from_job_id,
            row_number() over (partition by contributor_id, job_id order by hour_at) as hour_number
        from worked
    ) as steps
    where hour_number = 1 and from_job_id is not null
    group by from_job_id, job_id, hour_at

),

dated as (

    select
        moves.*,
        greatest(moves.moved_at, leaving.staffed_at, joined.staffed_at) as known_at,
        leaving.ended_at,
        {{ crowdcast.hours_between('leaving.ended_at', 'moves.moved_at') }} between -3 and 336
        and {{ crowdcast.hours_between('joined.first_task_at', 'leaving.finished_at') }} > 24 as is_help
    from moves
    inner join staffed as leaving on moves.from_job_id = leaving.job_id
    inner join staffed as joined on moves.to_job_id = joined.job_id

),

busy_days as (

    select distinct
        active.job_id,
        floor({{ crowdcast.seconds('active.hour_at') }} / 86400) as day,
        staffed.first_task_at,
        staffed.staffed_at
    from {{ ref('core_crowdcast__active_hours') }} as active
    inner join staffed on active.job_id = staffed.job_id

),

-- Jobs that ended beside another that was under way. Their people get three days to show what they do.
choices as (

    select
        staffed.job_id,
        greatest({{ crowdcast.add_hours('staffed.ended_at', 72) }}, staffed.staffed_at) as known_at
    from staffed
    inner join busy_days on floor({{ crowdcast.seconds('staffed.finished_at') }} / 86400) = busy_days.day
    where
        {{ crowdcast.hours_between('busy_days.first_task_at', 'staffed.finished_at') }} > 24
        and busy_days.staffed_at <= staffed.finished_at and staffed.job_id != busy_days.job_id
    group by staffed.job_id, staffed.ended_at, staffed.staffed_at

)

select
    from_job_id,
    to_job_id,
    min(known_at) as known_at,
    cast(null as double) as helping_share
from dated
group by from_job_id, to_job_id

union all

select
    dated.from_job_id,
    dated.to_job_id,
    greatest(dated.known_at, dated.ended_at) as known_at,
    dated.n_people * 1e0 / last_crews.n_people as helping_share
from dated
inner join last_crews on dated.from_job_id = last_crews.job_id
where dated.is_help

union all

select
    job_id as from_job_id,
    job_id as to_job_id,
    known_at,
    0 as helping_share
from choices
