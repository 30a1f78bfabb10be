{{ config(alias='participation_accuracy', enabled=crowdcast.has_contests(), tags='backtest') }}

-- Quitting is scored on every ended challenge, and the other two where the winner is known.
with by_class as (

    {% for outcome in ['winner', 'submitter', 'quitter'] -%}
        select
            model,
            '{{ outcome }}' as outcome,
            p_{{ outcome }} as chance,
            {{ crowdcast.likeliest_outcome() }} = '{{ outcome }}' as is_predicted,
            {{ 'not submitted' if outcome == 'quitter' else "actual = '" ~ outcome ~ "'" }} as is_actual
        from {{ ref('crowdcast__participation_backtests') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

areas as (

    {{ crowdcast.auc('by_class', 'chance', 'is_actual', ['model', 'outcome']) }}

),

counted as (

    select
        model,
        outcome,
        count(*) as n_rows,
        count(case when is_actual then 1 end) as n_actual,
        count(case when is_predicted then 1 end) as n_predicted,
        count(case when is_actual and is_predicted then 1 end) as n_right,
        avg(-ln(greatest(case when is_actual then chance else 1 - chance end, 1e-6))) as log_loss,
        sum(chance) as n_expected
    from by_class
    where is_actual is not null
    group by model, outcome

)

select
    counted.model,
    counted.outcome,
    counted.n_rows,
    counted.n_actual,
    round(counted.n_expected, 6) as n_expected,
    counted.n_right / nullif(counted.n_predicted, 0) as precision,
    counted.n_right / nullif(counted.n_actual, 0) as recall,
    2 * counted.n_right / nullif(counted.n_predicted + counted.n_actual, 0) as f_measure,
    areas.auc,
    round(counted.log_loss, 6) as log_loss
from counted
left join areas on counted.model = areas.model and counted.outcome = areas.outcome
