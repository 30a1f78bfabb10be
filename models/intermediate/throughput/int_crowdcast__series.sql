{{ config(enabled=crowdcast.has_log()) }}

with by_job as (

    select
        job_id,
        min(hour_at) as first_hour_at,
        min(case when hours is not null then job_hour end) as first_timed_hour,
        count(case when is_complete then 1 end) as complete_hours
    from {{ ref('crowdcast__job_hourly') }}
    group by job_id

)

select
    job_id,
    'tasks' as metric,
    first_hour_at,
    0 as first_known_hour,
    complete_hours
from by_job

union all

select
    job_id,
    'hours' as metric,
    first_hour_at,
    first_timed_hour as first_known_hour,
    complete_hours
from by_job
where first_timed_hour is not null
