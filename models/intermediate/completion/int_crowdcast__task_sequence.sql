{{ config(enabled=crowdcast.has_log()) }}

-- Tasks are numbered within their hour, so that no single process has to sort a whole job.
with hourly as (

    select
        job_id,
        hour_at,
        cast(sum(tasks) over (partition by job_id order by hour_at) - tasks as bigint) as tasks_before
    from {{ ref('core_crowdcast__active_hours') }}
    where job_id in (
        select jobs.job_id from {{ ref('crowdcast__jobs') }} as jobs
        where jobs.status = 'finished' or jobs.target_tasks is not null
    )

)

select
    tasks.job_id,
    tasks.submitted_at,
    hourly.tasks_before + row_number() over in_hour as task_number,
    hourly.tasks_before + count(*) over in_hour as tasks_done
from {{ ref('crowdcast__tasks') }} as tasks
inner join hourly on tasks.job_id = hourly.job_id and tasks.hour_at = hourly.hour_at
window in_hour as (partition by tasks.job_id, tasks.hour_at order by tasks.submitted_at)
