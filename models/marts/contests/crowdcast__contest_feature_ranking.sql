{{ config(
    alias='contest_feature_ranking',
    enabled=crowdcast.has_contests() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

{%- set names = crowdcast.contest_feature_names('auto') -%}

with examples as (

    select
        case when not submitted then 'quitter' when win_share = 1 then 'winner' else 'submitter' end
            as outcome,
        unnest({{ names }}) as feature,
        unnest(cast({{ crowdcast.list_of(names) }} as double[])) as amount
    from {{ ref('int_crowdcast__contest_features') }}
    where is_first_training_day and not is_withdrawn and win_share in (0, 1)

),

-- Ten bins of equal count; equal values, and missing ones, share a bin.
binned as (

    select
        feature,
        outcome,
        floor(9.999 * percent_rank() over (partition by feature order by amount)) as bin
    from examples

),

cells as (

    select
        feature,
        count(*) as n,
        sum(count(*)) over (partition by feature) as total,
        sum(count(*)) over (partition by feature, bin) * sum(count(*)) over (partition by feature, outcome)
        / sum(count(*)) over (partition by feature) as expected
    from binned
    group by feature, bin, outcome

),

scores as (

    select
        feature,
        round(sum(n / total * log2(n / expected)), 9) as information_gain,
        round(sum(n * n / expected) - max(total), 6) as chi_squared
    from cells
    group by feature

)

select
    feature,
    case
        when list_contains({{ crowdcast.contest_feature_names('static') }}, feature) then 'static'
        when list_contains({{ crowdcast.contest_feature_names('paper') }}, feature) then 'dynamic'
        else 'auto_only'
    end as feature_group,
    information_gain,
    chi_squared,
    (rank() over (order by information_gain desc) + rank() over (order by chi_squared desc)) / 2
        as mean_rank
from scores
