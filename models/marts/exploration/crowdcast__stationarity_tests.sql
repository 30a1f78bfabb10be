{{ config(
    alias='stationarity_tests',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with tested as (

    select
        series.job_id,
        series.metric,
        series.cutoff_at,
        orders.differences,
        crowdcast_stationarity(series.y, orders.differences) as test
    from {{ ref('int_crowdcast__explored_series') }} as series
    cross join unnest([0, 1]) as orders (differences)

)

select
    job_id,
    metric,
    cutoff_at,
    differences,
    (test).statistic as statistic,
    (test).p_value as p_value,
    (test).critical_value as critical_value,
    cast((test).lags as integer) as lags,
    (test).p_value < 0.05 as is_stationary,
    (test).reason as reason
from tested
