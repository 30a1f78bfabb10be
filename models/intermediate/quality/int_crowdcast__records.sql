{{ config(enabled=crowdcast.has_labels()) }}

with fitted as (

    select
        question_id,
        -- Where the item makes no difference to what people say, as in "how sure are you?", nobody is wrong.
        coalesce((verdict).agreement.alpha >= 0.05, true) or question_id in (
            select gold.question_id from {{ ref('int_crowdcast__gold_folds') }} as gold
        ) as has_right_answers,
        {{ crowdcast.explode('(verdict).contributors') }} as person
    from {{ ref('int_crowdcast__label_fits') }}
    where fold = 0

),

ranked as (

    select
        question_id,
        {{ crowdcast.explode('(ranking).contributors') }} as judge
    from {{ ref('int_crowdcast__rankings') }}

),

-- Where few pairs were shown twice, comparisons are checked against the ranking instead.
both_ways as (

    select
        fitted.*,
        ranked.judge,
        sum((ranked.judge).n_checked) over question > 2 * sum((fitted.person).n_checked) over question
            as is_by_ranking,
        sum((ranked.judge).n_right) over question / nullif(sum((ranked.judge).n_checked) over question, 0)
            as usual_by_ranking
    from fitted
    left join ranked
        on
            fitted.question_id = ranked.question_id
            and (fitted.person).contributor_id = (ranked.judge).contributor_id
    window question as (partition by fitted.question_id)

)

select
    question_id,
    (person).contributor_id as contributor_id,
    has_right_answers or coalesce(is_by_ranking, false) as has_right_answers,
    case when is_by_ranking then (judge).n_checked else (person).n_checked end as n_checked,
    case when is_by_ranking then (judge).n_right else (person).n_right end as n_right,
    case when is_by_ranking then (judge).n_checked * usual_by_ranking else (person).n_usual end as n_usual,
    coalesce(abs((judge).left_bias), (person).bias) as bias,
    case
        when (judge).left_bias >= 0 then 'left'
        when (judge).left_bias < 0 then 'right'
        when (person).bias > 0 then (person).bias_toward
    end as bias_toward,
    (person).deviation as deviation,
    (judge).reliability as reliability
from both_ways
