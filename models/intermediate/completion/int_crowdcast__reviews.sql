{{ config(enabled=crowdcast.has_log()) }}

with tasks as (

    select
        tasks.job_id,
        tasks.review_status,
        case
            when tasks.reviewed_at is not null then greatest(tasks.reviewed_at, tasks.submitted_at)
        end as known_at,
        count(*) over (partition by tasks.job_id order by tasks.submitted_at) as tasks_done
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id
    where jobs.n_counted < jobs.n_tasks

)

-- Reviewers may sample, or mark only what they reject, so a task that they have passed counts as judged.
select
    job_id,
    known_at,
    count(case when review_status = 'rejected' then 1 end) as n_rejected,
    max(tasks_done) as n_judged
from tasks
where review_status is not null
group by job_id, known_at
