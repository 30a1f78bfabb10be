{{ config(alias='job_effort', enabled=crowdcast.has_log()) }}

with thesis as (

    select
        jobs.*,
        coalesce(speeds.speed_a, 65) as speed_a,
        coalesce(speeds.speed_b, 0.85) as speed_b,
        coalesce(speeds.n_earlier_jobs, 0) as n_earlier_jobs
    from {{ ref('int_crowdcast__job_sizes') }} as jobs
    left join {{ ref('int_crowdcast__thesis_speeds') }} as speeds on jobs.job_id = speeds.job_id

)

select
    job_id,
    'thesis' as model,
    status,
    size_tasks,
    size_tokens,
    effort_hours,
    size_tokens / (speed_a + speed_b * coalesce(n_entities, 0)) / 60 as estimated_hours,
    n_earlier_jobs,
    speed_a,
    speed_b
from thesis
