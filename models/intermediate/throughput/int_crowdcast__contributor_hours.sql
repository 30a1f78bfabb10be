{{ config(enabled=crowdcast.has_log()) }}

with numbered_jobs as (

    select
        job_id,
        row_number() over (order by job_id) as job_number
    from {{ ref('crowdcast__jobs') }}

)

-- Of two jobs with as many tasks in the hour, the main one is the first by id.
select
    worked.contributor_id,
    worked.hour_at,
    cast(sum(worked.tasks) as bigint) as tasks,
    min(worked.first_task_at) as first_task_at,
    max(worked.last_task_at) as last_task_at,
    max_by(jobs.job_id, worked.tasks * 1000000000 - jobs.job_number) as main_job_id,
    max_by(jobs.job_number, worked.tasks * 1000000000 - jobs.job_number) as main_job_number
from {{ ref('core_crowdcast__contributor_job_hours') }} as worked
inner join numbered_jobs as jobs on worked.job_id = jobs.job_id
where worked.contributor_id is not null
group by worked.contributor_id, worked.hour_at
