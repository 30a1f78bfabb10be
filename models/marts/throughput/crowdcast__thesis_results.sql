{{ config(
    alias='thesis_results', enabled=crowdcast.has_log() and crowdcast.is_thesis(), tags='backtest'
) }}

with runs as (

    select
        runs.*,
        folds.split,
        folds.scored_hours
    from {{ ref('int_crowdcast__thesis_runs') }} as runs
    inner join {{ ref('int_crowdcast__thesis_folds') }} as folds
        on runs.job_id = folds.job_id and runs.cutoff_at = folds.cutoff_at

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

fits as (

    {{ crowdcast.fit_rows('runs', keep=['split']) }}

)

-- A fallback's measures of fit belong to another model, so they stay out of the means.
select
    fold_errors.metric,
    fits.split,
    fold_errors.horizon,
    fold_errors.model,
    count(distinct fold_errors.job_id) as n_jobs,
    count(*) as n_folds,
    count(case when fits.fitted_model = fits.model then 1 end) as n_fitted,
    round(avg(case when fits.fitted_model = fits.model then fits.aic end), 6) as aic,
    round(avg(case when fits.fitted_model = fits.model then fits.bic end), 6) as bic,
    round(avg(case when fits.fitted_model = fits.model then fits.fitted_mae end), 6) as fitted_mae,
    round(avg(fold_errors.mae), 6) as mae,
    round(avg(fold_errors.rmsle), 6) as rmsle
from fold_errors
inner join fits
    on
        fold_errors.job_id = fits.job_id
        and fold_errors.metric = fits.metric
        and fold_errors.model = fits.model
        and fold_errors.cutoff_at = fits.cutoff_at
group by fold_errors.metric, fits.split, fold_errors.horizon, fold_errors.model
