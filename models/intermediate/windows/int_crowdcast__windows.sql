{{ config(enabled=crowdcast.has_log()) }}

with cutoffs as (

    select
        cutoffs.*,
        row_number() over (order by cutoffs.purpose, cutoffs.job_id, cutoffs.cutoff_at) as window_id,
        {{ crowdcast.hour_of('coalesce(cutoffs.seen_until, cutoffs.cutoff_at)') }} as hour_at,
        coalesce(cast(
            {{ crowdcast.hours_between('series.first_hour_at', crowdcast.hour_of('cutoffs.cutoff_at')) }}
            as bigint
        ), 0) as cutoff_hour
    from {{ ref('int_crowdcast__cutoffs') }} as cutoffs
    left join {{ ref('int_crowdcast__series') }} as series on cutoffs.job_id = series.job_id

),

open_hours as (

    select
        cutoffs.window_id,
        count(*) as tasks,
        sum(tasks.work_ms) / 3.6e6 as hours,
        count(distinct tasks.contributor_id) as contributors,
        max(tasks.submitted_at) as last_task_at
    from cutoffs
    inner join {{ ref('crowdcast__tasks') }} as tasks
        on cutoffs.job_id = tasks.job_id and cutoffs.hour_at = tasks.hour_at
    where tasks.submitted_at <= cutoffs.seen_until
    group by cutoffs.window_id

),

counted as (

    select
        cutoffs.*,
        sizes.job_type,
        sizes.launch_at,
        latest.hours_per_task,
        open_hours.last_task_at,
        coalesce(open_hours.tasks, 0) as open_tasks,
        coalesce(open_hours.hours, 0) as open_hours,
        coalesce(open_hours.contributors, 0) as open_contributors,
        coalesce(open_hours.tasks, 0)
        + case when cutoffs.cutoff_hour > 0 then latest.cumulative_tasks else 0 end as tasks_done,
        case
            when cutoffs.purpose = 'live' then sizes.n_tasks + sizes.tasks_left
            else latest.target_tasks
        end as target_tasks
    from cutoffs
    inner join {{ ref('int_crowdcast__job_sizes') }} as sizes on cutoffs.job_id = sizes.job_id
    -- A cutoff in a job's first hour has no earlier hour, and takes its task time from that one.
    left join {{ ref('crowdcast__job_hourly') }} as latest
        on cutoffs.job_id = latest.job_id and greatest(cutoffs.cutoff_hour - 1, 0) = latest.job_hour
    left join open_hours on cutoffs.window_id = open_hours.window_id

)

select
    counted.*,
    greatest(counted.cutoff_hour - {{ var('crowdcast_history_hours') | int }}, 0) as start_hour,
    case
        when
            counted.purpose = 'completion'
            or not {{ crowdcast.is_well_past('counted.tasks_done', 'counted.target_tasks') }}
            then greatest(counted.target_tasks - counted.tasks_done, 0)
    end as tasks_left,
    case
        when counted.tasks_done = 0 then predecessors.latest_job_id
        when counted.cutoff_hour < 168 then predecessors.came_from_job_id
    end as predecessor_id,
    -- A job that has yet to start is staffed and paced as its predecessor was.
    case when counted.tasks_done = 0 then predecessors.latest_job_id else counted.job_id end as paced_like_id,
    predecessors.is_latest_of_its_type
from counted
inner join {{ ref('int_crowdcast__predecessors') }} as predecessors
    on counted.job_id = predecessors.job_id
