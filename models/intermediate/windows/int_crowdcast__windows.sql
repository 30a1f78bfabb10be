{{ config(enabled=crowdcast.has_log()) }}

with members as (

    select
        members.*,
        row_number() over (
            order by members.purpose, members.job_id, members.cutoff_at, members.pool_id nulls last
        ) as window_id,
        {{ crowdcast.hour_of('coalesce(members.seen_until, members.cutoff_at)') }} as hour_at,
        greatest(coalesce(cast(
            {{ crowdcast.hours_between('series.first_hour_at', crowdcast.hour_of('members.cutoff_at')) }}
            as bigint
        ), 0), 0) as cutoff_hour,
        coalesce(series.n_hours, 0) as n_hours
    from {{ ref('int_crowdcast__pool_members') }} as members
    left join {{ ref('int_crowdcast__series') }} as series on members.job_id = series.job_id

),

open_hours as (

    select
        members.window_id,
        count(*) as tasks,
        sum(tasks.work_ms) / 3.6e6 as hours,
        count(distinct tasks.contributor_id) as contributors,
        max(tasks.submitted_at) as last_task_at
    from members
    inner join {{ ref('crowdcast__tasks') }} as tasks
        on members.job_id = tasks.job_id and members.hour_at = tasks.hour_at
    where tasks.submitted_at <= members.seen_until
    group by members.window_id

),

reviewed as (

    select
        members.window_id,
        sum(reviews.n_rejected) as n_rejected,
        max(reviews.n_judged) as n_judged
    from members
    inner join {{ ref('int_crowdcast__reviews') }} as reviews on members.job_id = reviews.job_id
    where
        members.purpose = 'live'
        or coalesce(reviews.known_at <= members.seen_until, reviews.known_at < members.hour_at)
    group by members.window_id

),

counted as (

    select
        members.*,
        least(members.cutoff_hour, members.n_hours) as end_hour,
        sizes.job_type,
        least(sizes.launch_at, members.cutoff_at) as launch_at,
        sizes.tasks_to_do,
        latest.hours_per_task,
        open_hours.last_task_at,
        coalesce(open_hours.tasks, 0) as open_tasks,
        coalesce(open_hours.hours, 0) as open_hours,
        coalesce(open_hours.contributors, 0) as open_contributors,
        coalesce(open_hours.tasks, 0)
        + case when members.cutoff_hour > 0 then latest.cumulative_tasks else 0 end as tasks_done,
        coalesce(reviewed.n_rejected, 0) as n_rejected,
        reviewed.n_judged,
        case
            when members.purpose = 'live' then sizes.n_counted + sizes.tasks_left
            else coalesce(latest.target_tasks, jobs.target_tasks)
        end as target_tasks,
        coalesce(members.is_companion and jobs.closed_at <= members.cutoff_at, false) as is_closed
    from members
    inner join {{ ref('int_crowdcast__job_sizes') }} as sizes on members.job_id = sizes.job_id
    inner join {{ ref('crowdcast__jobs') }} as jobs on members.job_id = jobs.job_id
    -- A cutoff in a job's first hour has no earlier hour, and takes its task time from that one.
    left join {{ ref('crowdcast__job_hourly') }} as latest
        on
            members.job_id = latest.job_id
            and greatest(least(members.cutoff_hour, members.n_hours) - 1, 0) = latest.job_hour
    left join open_hours on members.window_id = open_hours.window_id
    left join reviewed on members.window_id = reviewed.window_id

),

targeted as (

    select
        *,
        {{ crowdcast.rejection_rate('n_rejected', 'n_judged') }} as rate,
        case
            when is_closed then 0
            when
                target_tasks is not null and (
                    purpose = 'completion' and not is_companion
                    or not {{ crowdcast.is_well_past('tasks_done - n_rejected', 'target_tasks') }}
                )
                then greatest(target_tasks - tasks_done + n_rejected, 0)
        end as short_of_target
    from counted

),

unstarted as (

    select * from counted
    where tasks_done = 0

),

launched as (

    select
        job_id,
        job_type,
        launch_at as known_at
    from {{ ref('int_crowdcast__job_sizes') }}
    where n_tasks > 0

),

latest_of_type as (

    {{ crowdcast.latest_jobs_before('unstarted', 'cutoff_at', 'launched', 1, by_type=true) }}

),

latest_of_any as (

    {{ crowdcast.latest_jobs_before('unstarted', 'cutoff_at', 'launched', 1) }}

)

select
    {% for column in [
        'purpose', 'window_id', 'job_id', 'cutoff_at', 'seen_until', 'pool_id', 'is_companion',
        'may_share_people', 'hour_at', 'cutoff_hour', 'end_hour', 'job_type', 'launch_at', 'hours_per_task',
        'last_task_at', 'open_tasks', 'open_hours', 'open_contributors', 'tasks_done',
    ] -%}
        targeted.{{ column }},
    {% endfor -%}
    targeted.pool_id is not null as is_pooled,
    correlations.correlation,
    least(greatest(targeted.cutoff_hour - {{ var('crowdcast_history_hours') | int }}, 0), targeted.end_hour)
        as start_hour,
    case
        when targeted.purpose = 'live' then targeted.tasks_to_do
        else targeted.short_of_target + {{ crowdcast.rework(
            'targeted.short_of_target', 'coalesce(targeted.tasks_done - targeted.n_judged, 0)', 'targeted.rate'
        ) }}
    end as tasks_left,
    targeted.short_of_target * 1e0 / nullif(targeted.target_tasks, 0) as share_left,
    case
        when targeted.tasks_done = 0
            then coalesce(latest_of_type.earlier_job_id, latest_of_any.earlier_job_id)
        when targeted.cutoff_hour < 168 then predecessors.came_from_job_id
    end as predecessor_id,
    -- A job that has yet to start is staffed and paced as its predecessor was.
    case
        when targeted.tasks_done = 0
            then coalesce(latest_of_type.earlier_job_id, latest_of_any.earlier_job_id)
        else targeted.job_id
    end as paced_like_id,
    latest_of_type.earlier_job_id is not null as is_latest_of_its_type
from targeted
inner join {{ ref('int_crowdcast__correlations') }} as correlations
    on
        {{ crowdcast.seconds('targeted.hour_at') }} / 86400 >= correlations.first_day
        and {{ crowdcast.seconds('targeted.hour_at') }} / 86400 < correlations.next_day
left join {{ ref('int_crowdcast__predecessors') }} as predecessors on targeted.job_id = predecessors.job_id
left join latest_of_type
    on targeted.job_id = latest_of_type.job_id and targeted.cutoff_at = latest_of_type.cutoff_at
left join latest_of_any
    on targeted.job_id = latest_of_any.job_id and targeted.cutoff_at = latest_of_any.cutoff_at
