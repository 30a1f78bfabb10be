{{ config(alias='job_lengths', enabled=crowdcast.has_log() and crowdcast.on_duckdb()) }}

with jobs as (

    select
        *,
        {{ crowdcast.hours_between('first_task_at', 'last_task_at') }} as length_hours
    from {{ ref('crowdcast__jobs') }}
    where n_tasks > 0

)

select
    job_id,
    status,
    length_hours,
    effort_hours,
    100 * (length_hours - effort_hours) / nullif(length_hours, 0) as difference_percent,
    effort_hours / nullif(length_hours, 0) as mean_people_working
from jobs
