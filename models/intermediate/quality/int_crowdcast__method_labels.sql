{{ config(enabled=crowdcast.has_labels()) }}

with questions as (

    select * from {{ ref('core_crowdcast__questions') }}

),

tallies as (

    select * from {{ ref('int_crowdcast__tallies') }}

),

fitted as (

    select
        question_id,
        'auto' as label_method,
        fold,
        {{ crowdcast.explode('(verdict).items') }} as item
    from {{ ref('int_crowdcast__label_fits') }}

    union all

    select
        question_id,
        'dawid_skene' as label_method,
        0 as fold,
        {{ crowdcast.explode('(verdict).items') }} as item
    from {{ ref('int_crowdcast__dawid_skene_fits') }}

),

weighted_tallies as (

    select
        votes.question_id,
        weights.label_method,
        weights.fold,
        votes.item_id,
        votes.label,
        sum(votes.weight * weights.trust) as score
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join questions on votes.question_id = questions.question_id
    inner join {{ ref('int_crowdcast__vote_weights') }} as weights
        on votes.question_id = weights.question_id and votes.contributor_id = weights.contributor_id
    where questions.is_voted
    group by votes.question_id, weights.label_method, weights.fold, votes.item_id, votes.label

)

select
    question_id,
    label_method,
    fold,
    (item).item_id as item_id,
    (item).label as label
from fitted

union all

-- A tie goes to the label that sorts first.
select
    tallies.question_id,
    case when questions.is_averaged then 'mean' else 'majority_vote' end as label_method,
    0 as fold,
    tallies.item_id,
    case
        when questions.is_averaged
            then {{ crowdcast.rating_text(
                'sum(tallies.weight * try_cast(tallies.label as double)) / sum(tallies.weight)'
            ) }}
        else min(case when tallies.is_leader then tallies.label end)
    end as label
from tallies
inner join questions on tallies.question_id = questions.question_id
where questions.is_voted or questions.is_averaged
group by tallies.question_id, questions.is_averaged, tallies.item_id

union all

select
    question_id,
    label_method,
    fold,
    item_id,
    min_by(label, (-score, label)) as label
from weighted_tallies
group by question_id, label_method, fold, item_id

union all

select
    question_id,
    'bias_corrected' as label_method,
    fold,
    item_id,
    label
from {{ ref('int_crowdcast__corrected_labels') }}
