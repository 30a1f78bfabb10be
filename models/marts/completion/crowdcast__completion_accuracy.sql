{{ config(alias='completion_accuracy', enabled=crowdcast.has_log(), tags='backtest') }}

-- An hour is added to both sides, so that minutes at the very end do not count as a large factor.
with errors as (

    select
        model,
        progress,
        ln(1 + {{ crowdcast.hours_between('cutoff_at', 'finish_p50') }})
        - ln(1 + {{ crowdcast.hours_between('cutoff_at', 'finished_at') }}) as log_error,
        cast(finished_at between finish_p10 and finish_p90 as integer) as is_covered
    from {{ ref('crowdcast__completion_backtests') }}

)

select
    model,
    progress,
    count(*) as n_jobs,
    round(exp({{ crowdcast.quantile('abs(log_error)', 0.5) }}), 6) as median_factor_off,
    round(exp(avg(log_error)), 6) as bias,
    round(avg(is_covered), 6) as coverage
from errors
group by model, progress
