{{ config(enabled=crowdcast.has_log()) }}

with by_contributor as (

    select
        *,
        min(hour_at) over (partition by job_id, contributor_id) as joined_hour_at
    from {{ ref('core_crowdcast__contributor_job_hours') }}

)

select
    job_id,
    hour_at,
    cast(sum(tasks) as bigint) as tasks,
    cast(sum(accepted) as bigint) as accepted,
    cast(sum(rejected) as bigint) as rejected,
    cast(sum(work_ms) as bigint) as work_ms,
    cast(sum(tokens) as bigint) as tokens,
    count(contributor_id) as contributors,
    count(case when hour_at = joined_hour_at then contributor_id end) as new_contributors,
    min(first_task_at) as first_task_at,
    max(last_task_at) as last_task_at
from by_contributor
group by job_id, hour_at
