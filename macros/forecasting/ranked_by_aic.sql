{#
    Fit each candidate on each fold, and rank them by how far their AIC lies above each fold's best.
    That is the order of mean AIC when all fit. Where one does not, it gets the fold's worst.
#}
{% macro ranked_by_aic(candidates, folds, stage) %}
    with fits as (
        select
            candidates.*,
            folds.job_id,
            folds.cutoff_hour,
            case when len(regressor_numbers) > 0 then 'sarimax' else 'sarima' end as family,
            crowdcast_run_models(
                folds.y,
                [format('{}({})({})', family, array_to_string(sarima_order, ','), array_to_string(sarima_seasonal_order, ','))],
                1, 24, 80, list_select(folds.regressors, regressor_numbers)
            )[1].run.fit as fit
        from {{ candidates }} as candidates
        inner join {{ folds }} as folds on candidates.metric = folds.metric
    ),

    compared as (
        select
            *,
            case when fit.fitted_model = family then fit.aic end as own_aic,
            coalesce(own_aic, max(own_aic) over fold) - min(own_aic) over fold as above_best
        from fits
        window fold as (partition by metric, job_id, cutoff_hour)
    )

    select
        metric,
        '{{ stage }}' as stage,
        sarima_order,
        sarima_seasonal_order,
        regressor_numbers,
        count(*) as n_folds,
        count(own_aic) as n_fitted,
        round(avg(own_aic), 6) as aic,
        round(avg(case when own_aic is not null then fit.bic end), 6) as bic,
        round(avg(above_best), 6) as aic_above_best,
        row_number() over (
            partition by metric order by aic_above_best, sarima_order, sarima_seasonal_order, regressor_numbers
        ) as place
    from compared
    group by metric, sarima_order, sarima_seasonal_order, regressor_numbers
{% endmacro %}
