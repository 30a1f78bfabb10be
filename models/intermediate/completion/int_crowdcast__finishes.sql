{{ config(enabled=crowdcast.has_log()) }}

with reviews as (

    select * from {{ ref('int_crowdcast__reviews') }}
    where known_at is not null

),

progress as (

    select
        job_id,
        moment,
        sum(step) over (partition by job_id order by moment) as n_counted
    from (
        select
            job_id,
            submitted_at as moment,
            1 as step
        from {{ ref('int_crowdcast__task_sequence') }}
        where job_id in (select reviews.job_id from reviews)

        union all

        select
            job_id,
            known_at as moment,
            -n_rejected as step
        from reviews
    ) as steps

),

-- When the target first seemed met. A later review must not change what earlier forecasts learnt.
reviewed_jobs as (

    select
        progress.job_id,
        min(case when progress.n_counted >= jobs.target_tasks then progress.moment end) as met_at
    from progress
    inner join {{ ref('crowdcast__jobs') }} as jobs on progress.job_id = jobs.job_id
    group by progress.job_id

),

-- Work that arrives after the target is met, or after closing, does not move a job's finish.
finishes as (

    select
        jobs.job_id,
        jobs.job_type,
        jobs.target_tasks,
        jobs.closed_at,
        min(tasks.submitted_at) as first_task_at,
        max(tasks.submitted_at) as finished_at,
        max(tasks.task_number) as n_tasks,
        max(reviewed_jobs.met_at) as met_at,
        count(reviewed_jobs.job_id) > 0 as has_reviews
    from {{ ref('crowdcast__jobs') }} as jobs
    inner join {{ ref('int_crowdcast__task_sequence') }} as tasks on jobs.job_id = tasks.job_id
    left join reviewed_jobs on jobs.job_id = reviewed_jobs.job_id
    where
        case
            when reviewed_jobs.job_id is null
                then
                    (jobs.status = 'finished' or jobs.n_tasks >= jobs.target_tasks)
                    and coalesce(tasks.task_number <= jobs.target_tasks, true)
            else coalesce(tasks.submitted_at <= reviewed_jobs.met_at, jobs.status = 'finished')
        end
        and coalesce(tasks.submitted_at <= jobs.closed_at, true)
    group by jobs.job_id, jobs.job_type, jobs.target_tasks, jobs.closed_at

)

select
    job_id,
    coalesce(job_type, '') as job_type,
    target_tasks,
    n_tasks,
    first_task_at,
    finished_at,
    case
        when finished_at = met_at or (n_tasks = target_tasks and not has_reviews) then finished_at
        else coalesce(closed_at, finished_at)
    end as known_at
from finishes
