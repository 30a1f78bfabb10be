{{ config(alias='job_outlook', enabled=crowdcast.has_log()) }}

select
    runs.job_id,
    runs.metric,
    runs.cutoff_at,
    {{ var('crowdcast_horizon') | int }} as horizon,
    (runs.run).total as forecast,
    (runs.run).total_lower as lower_bound,
    (runs.run).total_upper as upper_bound,
    (runs.run).total_percentiles as percentiles
from {{ ref('int_crowdcast__live_runs') }} as runs
where runs.model = 'auto'
