{{ config(alias='item_labels', enabled=crowdcast.has_labels()) }}

with fitted as (

    select
        question_id,
        {{ crowdcast.explode('(verdict).items') }} as item
    from {{ ref('int_crowdcast__label_fits') }}
    where fold = 0

),

counted as (

    select
        question_id,
        item_id,
        cast(sum(n_labels) as bigint) as n_labels,
        max(n_contributors) as n_contributors
    from {{ ref('int_crowdcast__tallies') }}
    group by question_id, item_id

),

pairs as (

    select distinct
        question_id,
        item_id,
        left_id,
        right_id
    from {{ ref('core_crowdcast__votes') }}
    where left_id is not null

)

select
    questions.job_id,
    counted.item_id,
    (fitted.item).label as label,
    (fitted.item).confidence as confidence,
    coalesce(100 * (fitted.item).confidence < {{ var('crowdcast_label_confidence') | int }}, true)
        as needs_more_labels,
    case
        when gold.item_id is not null then 'gold'
        when (fitted.item).is_tie then 'tie'
        when (fitted.item).confidence is null then 'nothing_to_compare'
        when counted.n_contributors = 1 then 'one_contributor'
        else 'contributors'
    end as basis,
    counted.n_labels,
    questions.question,
    (fitted.item).mean_rating as mean_rating,
    pairs.left_id,
    pairs.right_id
from fitted
inner join {{ ref('core_crowdcast__questions') }} as questions on fitted.question_id = questions.question_id
inner join counted on fitted.question_id = counted.question_id and (fitted.item).item_id = counted.item_id
left join pairs on counted.question_id = pairs.question_id and counted.item_id = pairs.item_id
left join {{ ref('int_crowdcast__gold_folds') }} as gold
    on counted.question_id = gold.question_id and counted.item_id = gold.item_id and gold.fold = 0
