{{ config(enabled=crowdcast.has_log(), materialized='view') }}

-- Main jobs are numbered from 1. The predecessor is 0, and -1 is any other job in the open hour.
with whole_hours as (

    select
        people.purpose,
        people.is_pooled,
        people.window_id,
        people.person,
        cast({{ crowdcast.hours_between('hourly.hour_at', 'windows.hour_at') }} as integer) as hours_ago,
        coalesce(on_job.tasks, 0) as tasks,
        hourly.tasks as all_tasks,
        case
            when hourly.main_job_id = windows.predecessor_id then 0 else hourly.main_job_number
        end as main_job,
        hourly.first_task_at,
        hourly.last_task_at
    from {{ ref('int_crowdcast__window_people') }} as people
    inner join {{ ref('int_crowdcast__windows') }} as windows on people.window_id = windows.window_id
    inner join {{ ref('int_crowdcast__contributor_hours') }} as hourly
        on
            people.contributor_id = hourly.contributor_id
            and windows.hour_at > hourly.hour_at
            and {{ crowdcast.add_hours('windows.hour_at', -crowdcast.roster_hours()) }} <= hourly.hour_at
    left join {{ ref('core_crowdcast__contributor_job_hours') }} as on_job
        on
            windows.paced_like_id = on_job.job_id
            and hourly.contributor_id = on_job.contributor_id
            and hourly.hour_at = on_job.hour_at

),

open_hours as (

    select
        people.purpose,
        people.is_pooled,
        people.window_id,
        people.person,
        0 as hours_ago,
        count(case when tasks.job_id = windows.paced_like_id then 1 end) as tasks,
        count(*) as all_tasks,
        case
            when 2 * count(case when tasks.job_id = windows.predecessor_id then 1 end) > count(*) then 0
            else -1
        end as main_job,
        min(tasks.submitted_at) as first_task_at,
        max(tasks.submitted_at) as last_task_at
    from {{ ref('int_crowdcast__window_people') }} as people
    inner join {{ ref('int_crowdcast__windows') }} as windows on people.window_id = windows.window_id
    inner join {{ ref('crowdcast__tasks') }} as tasks
        on people.contributor_id = tasks.contributor_id and windows.hour_at = tasks.hour_at
    where tasks.submitted_at <= windows.seen_until
    group by people.purpose, people.is_pooled, people.window_id, people.person

)

select
    purpose,
    is_pooled,
    window_id,
    {{ crowdcast.unordered_list(crowdcast.struct_of({
        'person': 'person',
        'hours_ago': 'hours_ago',
        'tasks': 'cast(tasks as integer)',
        'all_tasks': 'cast(all_tasks as integer)',
        'main_job': 'cast(main_job as integer)',
        'first_second': 'cast(floor(' ~ crowdcast.seconds('first_task_at') ~ ') % 3600 as integer)',
        'last_second': 'cast(floor(' ~ crowdcast.seconds('last_task_at') ~ ') % 3600 as integer)',
    })) }} as timesheet
from (
    select * from whole_hours
    union all
    select * from open_hours
) as worked
group by purpose, is_pooled, window_id
