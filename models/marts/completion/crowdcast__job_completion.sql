{{ config(alias='job_completion', enabled=crowdcast.has_log()) }}

with open_jobs as (

    select
        sizes.job_id,
        sizes.status,
        sizes.job_type,
        sizes.n_tasks as tasks_done,
        sizes.tasks_left,
        jobs.deadline_at,
        sizes.n_tasks >= jobs.target_tasks as is_past_target,
        greatest(build.as_of, sizes.launch_at) as cutoff_at
    from {{ ref('int_crowdcast__job_sizes') }} as sizes
    inner join {{ ref('crowdcast__jobs') }} as jobs on sizes.job_id = jobs.job_id
    cross join {{ ref('crowdcast__build_info') }} as build
    where sizes.status in ('running', 'planned')

),

outlooks as (

    select * from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_left > 0

),

-- A job that has been silent for two working days gets no advice to add people.
stopped as (

    select job_id from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'silence' and (outlook).working_days >= 2

),

-- A planned job can expect the crowd that jobs of its type have drawn in a day.
daily_crowds as (

    select
        sizes.job_type,
        count(distinct tasks.contributor_id) as contributors
    from {{ ref('crowdcast__tasks') }} as tasks
    inner join {{ ref('int_crowdcast__job_sizes') }} as sizes on tasks.job_id = sizes.job_id
    where
        sizes.job_type in (
            select open_jobs.job_type from open_jobs
            where open_jobs.status = 'planned'
        )
    group by
        sizes.job_type,
        tasks.job_id,
        floor({{ crowdcast.hours_between('sizes.launch_at', 'tasks.submitted_at') }} / 24)

),

usual_crowds as (

    select
        job_type,
        cast(round(avg(contributors)) as bigint) as contributors
    from daily_crowds
    group by job_type

),

predicted as (

    select
        open_jobs.*,
        outlooks.outlook,
        stopped.job_id is not null as has_stopped,
        earlier.window_id is not null as has_earlier_jobs,
        nullif(coalesce(recent.contributors_last_day, usual_crowds.contributors), 0)
            as daily_contributors
    from open_jobs
    left join stopped on open_jobs.job_id = stopped.job_id
    left join outlooks on open_jobs.job_id = outlooks.job_id
    left join {{ ref('int_crowdcast__window_earlier_jobs') }} as earlier
        on outlooks.window_id = earlier.window_id
    left join {{ ref('int_crowdcast__recent_work') }} as recent on open_jobs.job_id = recent.job_id
    left join usual_crowds on open_jobs.job_type = usual_crowds.job_type

)

select
    job_id,
    status,
    case
        when is_past_target then 'past_target'
        when (outlook).team_share is null then 'no_target'
        when status = 'running' and has_earlier_jobs then 'pace_and_earlier_jobs'
        when status = 'running' then 'pace'
        when has_earlier_jobs or (outlook).team_share > 0 then 'earlier_jobs'
        else 'size_alone'
    end as basis,
    cutoff_at,
    tasks_done,
    tasks_left,
    tasks_done * 1e0 / (tasks_done + tasks_left) as progress,
    {{ crowdcast.finish_at('p10') }} as finish_p10,
    {{ crowdcast.finish_at('p50') }} as finish_p50,
    {{ crowdcast.finish_at('p90') }} as finish_p90,
    deadline_at,
    (outlook).chance as deadline_probability,
    daily_contributors,
    case
        when (outlook).chance >= 0.8 then 0
        -- The speed-up is huge where no working time is left before the deadline: no number helps.
        when (outlook).speed_up < 1e6 and not has_stopped
            then cast(ceil(
                coalesce(nullif((outlook).head_count, 0), daily_contributors) * ((outlook).speed_up - 1)
            ) as bigint)
    end as extra_contributors,
    (outlook).chance_before_closing as closing_probability,
    (outlook).team_share as team_share
from predicted
