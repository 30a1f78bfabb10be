{{ config(enabled=crowdcast.has_log()) }}

select
    job_id,
    min(hour_at) as first_hour_at,
    count(*) as n_hours,
    count(case when is_complete then 1 end) as complete_hours,
    count(hours) > 0 or 'tasks' in {{ crowdcast.chosen('metrics') }} as has_a_chosen_metric
from {{ ref('crowdcast__job_hourly') }}
group by job_id
