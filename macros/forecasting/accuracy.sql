{#
    Backtest errors for each group. MAE, RMSLE and coverage are taken per job and then averaged,
    so that one long job does not decide them.
#}
{% macro accuracy(backtests, group_by) %}
    with by_job as (

        select
            {{ (group_by + ['job_id']) | unique | join(', ') }},
            count(distinct cutoff_at) as n_windows,
            avg(abs(typical - actual)) as mae,
            avg(abs(last_actual - actual)) as persistence_mae,
            avg(actual) as zero_mae,
            sqrt(avg(power(ln(1 + typical) - ln(1 + actual), 2))) as rmsle,
            sqrt(avg(power(ln(1 + last_actual) - ln(1 + actual), 2))) as persistence_rmsle,
            sqrt(avg(power(ln(1 + actual), 2))) as zero_rmsle,
            sum(forecast) as forecast_total,
            sum(actual) as actual_total,
            avg(case when actual between lower_bound and upper_bound then 1e0 else 0 end) as coverage,
            avg(case when fitted_model = model then 1e0 else 0 end) as fitted_share
        from {{ backtests }}
        group by {{ (group_by + ['job_id']) | unique | join(', ') }}

    )

    select
        {{ group_by | join(', ') }},
        count(*) as n_jobs,
        cast(sum(n_windows) as bigint) as n_windows,
        round(avg(mae), 6) as mae,
        round(avg(rmsle), 6) as rmsle,
        round(sum(forecast_total) / nullif(sum(actual_total), 0), 6) as bias,
        round(avg(coverage), 6) as coverage,
        round(avg(mae) / nullif(avg(persistence_mae), 0), 6) as mae_vs_persistence,
        round(avg(mae) / nullif(avg(zero_mae), 0), 6) as mae_vs_zero,
        round(avg(rmsle) / nullif(avg(persistence_rmsle), 0), 6) as rmsle_vs_persistence,
        round(avg(rmsle) / nullif(avg(zero_rmsle), 0), 6) as rmsle_vs_zero,
        round(avg(fitted_share), 6) as fitted_share
    from by_job
    group by {{ group_by | join(', ') }}
{% endmacro %}
