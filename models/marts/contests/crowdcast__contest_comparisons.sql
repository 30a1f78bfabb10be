{{ config(
    alias='contest_comparisons',
    enabled=crowdcast.has_contests() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

{%- set windows = [60, 90, 120] -%}

with {% for days in windows -%}
    features_{{ days }} as (

        {{ crowdcast.contest_features(days) }}

    ),

{% endfor -%}
chances as (

    select
        *,
        0 as variant
    from ({{ crowdcast.contest_chances('features_90', 'static', 'is_backtest') }})
    {% for days in windows -%}
        union all
        select
            *,
            {{ days }} as variant
        from ({{ crowdcast.contest_chances('features_' ~ days, 'paper', 'is_backtest') }})
    {% endfor %}

),

known as (

    select distinct
        challenge_id,
        contributor_id,
        actual
    from {{ ref('crowdcast__participation_backtests') }}

),

judged as (

    select
        chances.variant,
        chances.cutoff_at,
        outcomes.outcome,
        {{ crowdcast.likeliest_outcome() }} = outcomes.outcome as is_predicted,
        known.actual = outcomes.outcome as is_actual
    from chances
    inner join known
        on chances.challenge_id = known.challenge_id and chances.contributor_id = known.contributor_id
    cross join unnest(['winner', 'submitter', 'quitter']) as outcomes (outcome)
    where known.actual is not null

),

daily as (

    select
        variant,
        outcome,
        cutoff_at,
        2 * count(case when is_predicted and is_actual then 1 end)
        / (count(case when is_predicted then 1 end) + count(case when is_actual then 1 end)) as f_measure
    from judged
    group by variant, outcome, cutoff_at
    having bool_or(is_actual)

),

samples as (

    select
        variant,
        outcome,
        round(avg(f_measure), 6) as mean_f_measure,
        {{ crowdcast.ordered_list('f_measure', 'cutoff_at') }} as f_measures
    from daily
    group by variant, outcome

),

tested as (

    select
        outcome,
        'dynamic_against_static' as comparison,
        'mann_whitney' as test_name,
        list(mean_f_measure order by variant desc) as mean_f_measures,
        crowdcast_compare_groups(list(f_measures order by variant desc)) as test
    from samples
    where variant in (0, 90)
    group by outcome

    union all

    select
        outcome,
        'windows_of_60_90_120_days' as comparison,
        'kruskal_wallis' as test_name,
        list(mean_f_measure order by variant) as mean_f_measures,
        crowdcast_compare_groups(list(f_measures order by variant)) as test
    from samples
    where variant > 0
    group by outcome

)

select
    comparison,
    outcome,
    mean_f_measures,
    test_name,
    (test).statistic as statistic,
    (test).p_value as p_value,
    (test).effect as vargha_delaney_a
from tested
