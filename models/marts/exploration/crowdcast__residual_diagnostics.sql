{{ config(
    alias='residual_diagnostics',
    enabled=crowdcast.has_log() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with tested as (

    select
        series.job_id,
        series.metric,
        models.model,
        series.cutoff_at,
        crowdcast_residual_tests(
            series.y, {{ crowdcast.with_order('models.model') }}, 24, series.regressors
        ) as test
    from {{ ref('int_crowdcast__explored_series') }} as series
    cross join unnest(['holt_winters', 'sarima', 'sarimax']) as models (model)

)

select
    job_id,
    metric,
    model,
    cutoff_at,
    (test).ljung_box as ljung_box,
    cast((test).ljung_box_lags as integer) as ljung_box_lags,
    (test).ljung_box_p as ljung_box_p,
    (test).normality_p as normality_p,
    (test).skewness as skewness,
    (test).kurtosis as kurtosis,
    (test).normal_quantiles as normal_quantiles,
    (test).residual_quantiles as residual_quantiles,
    (test).reason as reason
from tested
