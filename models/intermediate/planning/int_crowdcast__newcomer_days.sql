{{ config(enabled=crowdcast.has_log()) }}

{%- set day = crowdcast.day_number(crowdcast.local_date('worked.hour_at')) %}

with people as (

    select
        contributor_id,
        min(hour_at) as first_hour_at
    from {{ ref('int_crowdcast__contributor_hours') }}
    group by contributor_id

),

-- Only hours that were spent wholly on the job show a pace.
person_days as (

    select
        worked.job_id,
        worked.contributor_id,
        pooled.staffed_at,
        {{ day }} as day,
        min(worked.hour_at) as first_hour_at,
        count(case when worked.tasks = hourly.tasks then 1 end) as hours,
        sum(case when worked.tasks = hourly.tasks then worked.tasks else 0 end) as tasks
    from {{ ref('core_crowdcast__contributor_job_hours') }} as worked
    inner join {{ ref('int_crowdcast__pooled_jobs') }} as pooled on worked.job_id = pooled.job_id
    inner join {{ ref('int_crowdcast__contributor_hours') }} as hourly
        on worked.contributor_id = hourly.contributor_id and worked.hour_at = hourly.hour_at
    where pooled.staffed_at is not null
    group by worked.job_id, worked.contributor_id, pooled.staffed_at, {{ day }}

),

job_days as (

    select
        *,
        dense_rank() over (partition by job_id order by day) as job_day
    from person_days

),

-- Whoever comes in a job's first three days of work began with the others.
numbered as (

    select
        job_days.*,
        row_number() over on_job as day_number,
        min(job_days.first_hour_at) over on_job = people.first_hour_at as is_hire,
        min(job_days.job_day) over on_job > 3 and row_number() over on_job <= 15 as is_new
    from job_days
    inner join people on job_days.contributor_id = people.contributor_id
    window on_job as (partition by job_days.job_id, job_days.contributor_id order by job_days.day)

),

compared as (

    select
        *,
        greatest(day, {{ crowdcast.day_number(crowdcast.local_date('staffed_at')) }}) + 1 as known_on_day,
        sum(case when not is_new then tasks end) over same_day * 1e0
        / nullif(sum(case when not is_new then hours end) over same_day, 0) as colleagues_pace
    from numbered
    window same_day as (partition by job_id, day)

)

select
    known_on_day,
    is_hire,
    day_number,
    cast(sum(hours) as bigint) as hours,
    cast(sum({{ crowdcast.whole('3600 * tasks / colleagues_pace') }}) as bigint) as colleagues_seconds
from compared
where is_new and hours > 0 and colleagues_pace > 0
group by known_on_day, is_hire, day_number
