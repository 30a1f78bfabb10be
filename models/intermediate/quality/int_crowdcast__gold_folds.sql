{{ config(enabled=crowdcast.has_labels()) }}

with expert_votes as (

    select
        question_id,
        item_id,
        is_averaged,
        label,
        count(*) as n_experts,
        rank() over (partition by question_id, item_id order by count(*) desc) as place
    from {{ ref('int_crowdcast__expert_labels') }}
    group by question_id, item_id, is_averaged, label

),

-- Experts' ratings are averaged. An item on which they tie has no gold.
gold as (

    select
        question_id,
        item_id,
        case
            when is_averaged and count(*) > 1
                then {{ crowdcast.rating_text(
                    'sum(n_experts * try_cast(label as double)) / sum(n_experts)'
                ) }}
            when count(case when place = 1 then 1 end) = 1
                then max(case when place = 1 then label end)
        end as label,
        1 + row_number() over (
            partition by question_id order by {{ crowdcast.shuffled(['item_id']) }}
        ) % 2 as half
    from expert_votes
    group by question_id, item_id, is_averaged

),

folds as (

    select
        *,
        {{ crowdcast.explode(crowdcast.sequence(0, 2)) }} as fold
    from gold
    where label is not null

)

-- Fold 0 knows all the gold and gives the answers. Folds 1 and 2 each hide half, to be scored on.
select
    question_id,
    fold,
    item_id,
    label,
    fold != half as is_known
from folds
