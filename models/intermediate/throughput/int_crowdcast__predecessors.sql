{{ config(enabled=crowdcast.has_log()) }}

with jobs as (

    select * from {{ ref('int_crowdcast__job_sizes') }}

),

first_contributors as (

    select
        worked.job_id,
        worked.hour_at,
        min(worked.contributor_id) as contributor_id
    from {{ ref('core_crowdcast__contributor_job_hours') }} as worked
    inner join jobs on worked.job_id = jobs.job_id and worked.first_task_at = jobs.launch_at
    group by worked.job_id, worked.hour_at

)

select
    first_contributors.job_id,
    max_by(earlier.main_job_id, earlier.hour_at) as came_from_job_id
from first_contributors
inner join {{ ref('int_crowdcast__contributor_hours') }} as earlier
    on first_contributors.contributor_id = earlier.contributor_id
where {{ crowdcast.hours_between('earlier.hour_at', 'first_contributors.hour_at') }} between 1 and 14 * 24
group by first_contributors.job_id
