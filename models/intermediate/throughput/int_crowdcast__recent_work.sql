{{ config(enabled=crowdcast.has_log()) }}

-- Each job's last week of work, ending at its latest task, so a stalled job still has one.
with tasks as (

    select
        tasks.job_id,
        tasks.contributor_id,
        tasks.time_on_task_ms,
        {{ crowdcast.hours_between('tasks.submitted_at', 'jobs.last_task_at') }} < 24 as in_last_day
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('crowdcast__jobs') }} as jobs on tasks.job_id = jobs.job_id
    where
        jobs.status = 'running'
        and {{ crowdcast.hours_between('tasks.submitted_at', 'jobs.last_task_at') }} < 168

),

-- Too fast is a tenth of the upper quartile, which rushed tasks lower only once they are over 75%.
usual as (

    select
        job_id,
        greatest({{ crowdcast.quantile('time_on_task_ms', 0.75) }} / 10, 500) as too_fast_ms
    from tasks
    where time_on_task_ms >= 0
    group by job_id

),

by_contributor as (

    select
        tasks.job_id,
        tasks.contributor_id,
        count(*) as n_tasks,
        count(case when tasks.in_last_day then 1 end) as n_last_day,
        count(
            case
                when
                    tasks.in_last_day
                    and tasks.time_on_task_ms >= 0
                    and tasks.time_on_task_ms < usual.too_fast_ms
                    then 1
            end
        ) as n_too_fast,
        max(usual.too_fast_ms) as too_fast_ms,
        row_number() over (
            partition by tasks.job_id
            order by tasks.contributor_id is null asc, count(*) desc, tasks.contributor_id asc
        ) as place
    from tasks
    left join usual on tasks.job_id = usual.job_id
    group by tasks.job_id, tasks.contributor_id

)

select
    job_id,
    cast(sum(n_tasks) as bigint) as tasks_last_week,
    cast(sum(n_last_day) as bigint) as tasks_last_day,
    count(case when n_last_day > 0 then contributor_id end) as contributors_last_day,
    max(case when place = 1 then contributor_id end) as top_contributor_id,
    max(case when place = 1 and contributor_id is not null then n_tasks end) as top_tasks,
    cast(sum(n_too_fast) as bigint) as too_fast_last_day,
    max(too_fast_ms) as too_fast_ms
from by_contributor
group by job_id
