{{ config(alias='job_completion', enabled=crowdcast.has_log()) }}

with open_jobs as (

    select
        sizes.job_id,
        sizes.status,
        sizes.job_type,
        sizes.n_tasks as tasks_done,
        sizes.tasks_left,
        jobs.deadline_at,
        greatest(build.as_of, sizes.launch_at) as cutoff_at
    from {{ ref('int_crowdcast__job_sizes') }} as sizes
    inner join {{ ref('crowdcast__jobs') }} as jobs on sizes.job_id = jobs.job_id
    cross join {{ ref('crowdcast__build_info') }} as build
    where sizes.status in ('running', 'planned')

),

targeted as (

    select * from open_jobs
    where tasks_left > 0

),

distributions as (

    {{ crowdcast.finish_distributions('targeted') }}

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
        distributions.location,
        distributions.scale,
        (distributions.state).earlier_weight > 0 as has_earlier_jobs,
        nullif(coalesce(recent.contributors_last_day, usual_crowds.contributors), 0)
            as daily_contributors,
        {{ crowdcast.hours_between('open_jobs.cutoff_at', 'open_jobs.deadline_at') }}
            as hours_to_deadline
    from open_jobs
    left join distributions on open_jobs.job_id = distributions.job_id
    left join {{ ref('int_crowdcast__recent_work') }} as recent on open_jobs.job_id = recent.job_id
    left join usual_crowds on open_jobs.job_type = usual_crowds.job_type

),

dated as (

    select
        *,
        {{ crowdcast.finish_quantiles() }},
        {{ crowdcast.hours_to_finish(0.8) }} / hours_to_deadline as speed_up_needed
    from predicted
    where location is not null

)

select
    predicted.job_id,
    predicted.status,
    case
        when predicted.location is null then 'no_target'
        when predicted.status = 'running' and predicted.has_earlier_jobs
            then 'pace_and_earlier_jobs'
        when predicted.status = 'running' then 'pace'
        when predicted.has_earlier_jobs then 'earlier_jobs'
        else 'size_alone'
    end as basis,
    predicted.cutoff_at,
    predicted.tasks_done,
    predicted.tasks_left,
    predicted.tasks_done * 1e0 / (predicted.tasks_done + predicted.tasks_left) as progress,
    dated.finish_p10,
    dated.finish_p50,
    dated.finish_p90,
    predicted.deadline_at,
    case
        when dated.hours_to_deadline <= 0 then 0
        else 1 / (1 + exp((dated.location - ln(dated.hours_to_deadline + 0.25)) / dated.scale))
    end as deadline_probability,
    predicted.daily_contributors,
    case
        when dated.hours_to_deadline > 0
            then cast(
                ceil(dated.daily_contributors * greatest(dated.speed_up_needed - 1, 0)) as bigint
            )
    end as extra_contributors
from predicted
left join dated on predicted.job_id = dated.job_id
