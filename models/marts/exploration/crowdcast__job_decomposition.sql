{{ config(
    alias='job_decomposition',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with decomposed as (

    select
        *,
        crowdcast_decompose(y, 24) as parts
    from {{ ref('int_crowdcast__explored_series') }}

),

hourly as (

    select
        job_id,
        metric,
        cutoff_at,
        (parts).reason as reason,
        unnest(range(-len(y), 0)) as hours_from_cutoff,
        unnest(y) as actual,
        unnest((parts).trend) as trend,
        unnest((parts).seasonal) as seasonal,
        unnest((parts).residual) as residual
    from decomposed

)

select
    job_id,
    metric,
    {{ crowdcast.add_hours('cutoff_at', 'hours_from_cutoff') }} as hour_at,
    actual,
    trend,
    seasonal,
    residual,
    case when count(actual) over last_day = 24 then avg(actual) over last_day end as rolling_mean,
    case when count(actual) over last_day = 24 then stddev_samp(actual) over last_day end
        as rolling_deviation,
    reason
from hourly
window last_day as (partition by job_id, metric order by hours_from_cutoff rows 23 preceding)
