{{ config(enabled=crowdcast.has_log(), materialized='ephemeral') }}

select
    outlooks.job_id,
    (outlooks.outlook).days as days,
    (outlooks.outlook).weeks as weeks,
    -- A planned job has no durations of its own, and takes the estimate from earlier jobs.
    coalesce(
        (outlooks.outlook).hours_per_task,
        case when outlooks.tasks_done = 0 and times.n_earlier_jobs > 0 then times.remaining_p50 end
    ) as hours_per_task
from {{ ref('int_crowdcast__live_outlooks') }} as outlooks
inner join {{ ref('int_crowdcast__task_times') }} as times on outlooks.job_id = times.job_id
where outlooks.purpose = 'live'
