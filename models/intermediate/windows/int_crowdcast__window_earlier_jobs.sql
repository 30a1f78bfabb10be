{{ config(enabled=crowdcast.has_log()) }}

with windows as (

    select * from {{ ref('int_crowdcast__windows') }}
    where tasks_left > 0

),

finishes as (

    select * from {{ ref('int_crowdcast__finishes') }}

),

earlier_jobs as (

    {{ crowdcast.latest_jobs_before('windows', 'cutoff_at', 'finishes', 8, by_type=true) }}

),

same_progress as (

    select
        windows.window_id,
        earlier_jobs.recency,
        finishes.*,
        greatest(ceil(finishes.n_tasks * windows.tasks_done / (windows.tasks_done + windows.tasks_left)), 1)
            as task_number
    from windows
    inner join earlier_jobs
        on windows.job_id = earlier_jobs.job_id and windows.cutoff_at = earlier_jobs.cutoff_at
    inner join finishes on earlier_jobs.earlier_job_id = finishes.job_id

)

select
    earlier.window_id,
    {{ crowdcast.ordered_list('earlier.n_tasks', 'earlier.recency') }} as sizes,
    {{ crowdcast.ordered_list(
        crowdcast.hours_between('earlier.first_task_at', 'tasks.submitted_at'), 'earlier.recency'
    ) }} as hours_before,
    {{ crowdcast.ordered_list(
        crowdcast.hours_between('tasks.submitted_at', 'earlier.finished_at'), 'earlier.recency'
    ) }} as hours_after
from same_progress as earlier
inner join {{ ref('int_crowdcast__task_sequence') }} as tasks
    on earlier.job_id = tasks.job_id and earlier.task_number = tasks.task_number
group by earlier.window_id
