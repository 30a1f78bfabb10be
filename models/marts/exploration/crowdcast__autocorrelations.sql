{{ config(
    alias='autocorrelations',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with measured as (

    select
        series.job_id,
        series.metric,
        series.cutoff_at,
        orders.differences,
        crowdcast_autocorrelations(series.y, orders.differences, 48) as found
    from {{ ref('int_crowdcast__explored_series') }} as series
    cross join unnest([0, 1]) as orders (differences)

)

-- A series with no answer keeps one row, for its reason.
select
    job_id,
    metric,
    cutoff_at,
    differences,
    unnest(generate_series(1, greatest(len((found).acf), 1))) as lag_hours,
    unnest((found).acf) as acf,
    unnest((found).acf_band) as acf_band,
    unnest((found).pacf) as pacf,
    unnest((found).pacf_band) as pacf_band,
    (found).reason as reason
from measured
