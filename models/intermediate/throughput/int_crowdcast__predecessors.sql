{{ config(enabled=crowdcast.has_log()) }}

with jobs as (

    select * from {{ ref('int_crowdcast__job_sizes') }}

),

launched as (

    select
        job_id,
        job_type,
        launch_at as known_at
    from jobs
    where n_tasks > 0

),

latest_of_type as (

    {{ crowdcast.latest_jobs_before('jobs', 'launch_at', 'launched', 1, by_type=true) }}

),

latest_of_any as (

    {{ crowdcast.latest_jobs_before('jobs', 'launch_at', 'launched', 1) }}

),

first_contributors as (

    select
        worked.job_id,
        worked.hour_at,
        min(worked.contributor_id) as contributor_id
    from {{ ref('core_crowdcast__contributor_job_hours') }} as worked
    inner join jobs on worked.job_id = jobs.job_id and worked.first_task_at = jobs.launch_at
    group by worked.job_id, worked.hour_at

),

came_from as (

    select
        first_contributors.job_id,
        max_by(earlier.main_job_id, earlier.hour_at) as earlier_job_id
    from first_contributors
    inner join {{ ref('int_crowdcast__contributor_hours') }} as earlier
        on first_contributors.contributor_id = earlier.contributor_id
    where {{ crowdcast.hours_between('earlier.hour_at', 'first_contributors.hour_at') }} between 1 and 14 * 24
    group by first_contributors.job_id

)

select
    jobs.job_id,
    came_from.earlier_job_id as came_from_job_id,
    coalesce(latest_of_type.earlier_job_id, latest_of_any.earlier_job_id) as latest_job_id,
    latest_of_type.earlier_job_id is not null as is_latest_of_its_type
from jobs
left join came_from on jobs.job_id = came_from.job_id
left join latest_of_type on jobs.job_id = latest_of_type.job_id
left join latest_of_any on jobs.job_id = latest_of_any.job_id
