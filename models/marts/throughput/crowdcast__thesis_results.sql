{{ config(
    alias='thesis_results', enabled=crowdcast.has_log() and crowdcast.is_thesis(), tags='backtest'
) }}

with runs as (

    select * from {{ ref('int_crowdcast__thesis_runs') }}

),

forecasts as (

    {{ crowdcast.forecast_rows('runs', keep=['split', 'scored_hours']) }}

),

horizons as (

    select {{ crowdcast.explode(crowdcast.list_of([1, 24])) }} as horizon

),

compared as (

    select
        forecasts.*,
        {{ crowdcast.metric_value('forecasts.metric', 'hourly') }} as actual
    from forecasts
    inner join {{ ref('crowdcast__job_hourly') }} as hourly
        on forecasts.job_id = hourly.job_id and forecasts.forecast_at = hourly.hour_at
    where forecasts.horizon <= forecasts.scored_hours

),

fold_errors as (

    select
        compared.job_id,
        compared.metric,
        compared.model,
        compared.cutoff_at,
        horizons.horizon,
        avg(abs(compared.typical - compared.actual)) as mae,
        sqrt(avg(power(ln(1 + compared.typical) - ln(1 + compared.actual), 2))) as rmsle
    from compared
    inner join horizons on compared.horizon <= horizons.horizon
    group by
        compared.job_id, compared.metric, compared.model, compared.cutoff_at, horizons.horizon

),

-- A fallback's measures of fit belong to another model, so they stay out of the means.
own_fits as (

    select
        job_id,
        metric,
        model,
        cutoff_at,
        split,
        case when run.fit.fitted_model = model then run.fit end as fit
    from runs

)

select
    fold_errors.metric,
    own_fits.split,
    fold_errors.horizon,
    fold_errors.model,
    count(distinct fold_errors.job_id) as n_jobs,
    count(*) as n_folds,
    count(own_fits.fit) as n_fitted,
    round(avg(own_fits.fit.aic), 6) as aic,
    round(avg(own_fits.fit.bic), 6) as bic,
    round(avg(own_fits.fit.mae), 6) as fitted_mae,
    round(avg(fold_errors.mae), 6) as mae,
    round(avg(fold_errors.rmsle), 6) as rmsle
from fold_errors
inner join own_fits
    on
        fold_errors.job_id = own_fits.job_id
        and fold_errors.metric = own_fits.metric
        and fold_errors.model = own_fits.model
        and fold_errors.cutoff_at = own_fits.cutoff_at
group by fold_errors.metric, own_fits.split, fold_errors.horizon, fold_errors.model
