{{ config(alias='job_effort', enabled=crowdcast.has_log()) }}

with jobs as (

    select * from {{ ref('int_crowdcast__job_sizes') }}

),

thesis as (

    select
        jobs.*,
        coalesce(speeds.speed_a, 65) as speed_a,
        coalesce(speeds.speed_b, 0.85) as speed_b,
        coalesce(speeds.n_earlier_jobs, 0) as n_earlier_jobs
    from jobs
    left join {{ ref('int_crowdcast__thesis_speeds') }} as speeds on jobs.job_id = speeds.job_id

)

select
    jobs.job_id,
    'auto' as model,
    jobs.status,
    case
        when times.at_launch is null then 'failed'
        when jobs.size_tasks is null then 'no_target'
        when times.n_earlier_of_type > 0 then 'jobs_of_its_type'
        when times.n_earlier_jobs > 0 then 'jobs_of_other_types'
        else 'public_logs'
    end as basis,
    times.n_earlier_jobs,
    jobs.size_tasks,
    jobs.size_tokens,
    jobs.effort_hours,
    jobs.size_tasks * times.at_launch as estimated_hours,
    jobs.size_tasks * times.at_launch_p10 as estimated_p10,
    jobs.size_tasks * times.at_launch_p90 as estimated_p90,
    {% for name, column in {'p50': 'hours', 'p10': 'p10', 'p90': 'p90'}.items() -%}
        coalesce(jobs.effort_hours, jobs.n_tasks * times.remaining_{{ name }})
        + jobs.tasks_to_do * times.remaining_{{ name }} as refined_{{ column }},
    {% endfor -%}
    null as speed_a,
    null as speed_b
from jobs
inner join {{ ref('int_crowdcast__task_times') }} as times on jobs.job_id = times.job_id

union all

select
    job_id,
    'thesis' as model,
    status,
    case
        when size_tokens is null then 'no_size_in_tokens'
        when n_earlier_jobs > 0 then 'earlier_jobs'
        else 'paper_constants'
    end as basis,
    n_earlier_jobs,
    size_tasks,
    size_tokens,
    effort_hours,
    size_tokens / (speed_a + speed_b * coalesce(n_entities, 0)) / 60 as estimated_hours,
    null as estimated_p10,
    null as estimated_p90,
    null as refined_hours,
    null as refined_p10,
    null as refined_p90,
    speed_a,
    speed_b
from thesis
