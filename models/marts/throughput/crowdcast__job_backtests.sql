{{ config(alias='job_backtests', enabled=crowdcast.has_log(), tags='backtest') }}

with forecasts as (

    {{ crowdcast.forecast_rows(ref('int_crowdcast__backtest_runs')) }}

),

hourly as (

    select * from {{ ref('crowdcast__job_hourly') }}

)

select
    forecasts.*,
    {{ crowdcast.metric_value('forecasts.metric', 'hourly') }} as actual,
    {{ crowdcast.metric_value('forecasts.metric', 'last_seen') }} as last_actual
from forecasts
inner join hourly
    on forecasts.job_id = hourly.job_id and forecasts.forecast_at = hourly.hour_at
inner join hourly as last_seen
    on
        forecasts.job_id = last_seen.job_id
        and {{ crowdcast.add_hours('forecasts.cutoff_at', -1) }} = last_seen.hour_at
