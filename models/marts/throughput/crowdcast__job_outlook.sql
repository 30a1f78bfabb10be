{{ config(alias='job_outlook', enabled=crowdcast.has_log()) }}

with by_metric as (

    select
        job_id,
        {{ crowdcast.hour_of('cutoff_at') }} as cutoff_at,
        {{ crowdcast.explode('(outlook).metrics') }} as totals
    from {{ ref('int_crowdcast__live_outlooks') }}
    where purpose = 'live' and tasks_done > 0

)

select
    job_id,
    (totals).metric as metric,
    cutoff_at,
    {{ var('crowdcast_horizon') | int }} as horizon,
    (totals).total as forecast,
    (totals).total_lower as lower_bound,
    (totals).total_upper as upper_bound,
    (totals).percentiles as percentiles
from by_metric
