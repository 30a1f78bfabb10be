{{ config(enabled=crowdcast.has_labels()) }}

-- Snow et al. (2008): learn each contributor's habits on the known gold, and undo them.
with votes as (

    select
        votes.*,
        questions.has_classes,
        questions.is_averaged
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on votes.question_id = questions.question_id
    where votes.question_id in (select gold.question_id from {{ ref('int_crowdcast__gold_folds') }} as gold)

),

gold as (

    select * from {{ ref('int_crowdcast__gold_folds') }}
    where is_known

),

on_gold as (

    select
        votes.question_id,
        gold.fold,
        votes.is_averaged,
        votes.contributor_id,
        votes.label as said,
        gold.label as truth,
        count(*) as n_labels
    from votes
    inner join gold on votes.question_id = gold.question_id and votes.item_id = gold.item_id
    group by votes.question_id, gold.fold, votes.is_averaged, votes.contributor_id, votes.label, gold.label

),

gold_folds as (

    select distinct
        question_id,
        fold
    from gold

),

used as (

    select distinct
        question_id,
        label
    from votes
    where has_classes

),

classes as (

    select
        used.question_id,
        folds.fold,
        used.label as truth,
        count(*) over (partition by used.question_id, folds.fold) as n_classes,
        1 + count(gold.item_id) as prior_count
    from used
    inner join gold_folds as folds on used.question_id = folds.question_id
    left join gold
        on used.question_id = gold.question_id and folds.fold = gold.fold and used.label = gold.label
    group by used.question_id, folds.fold, used.label

),

-- Among many classes, only those that someone gave to an item compete for it.
contenders as (

    select
        votes.question_id,
        votes.item_id,
        votes.label
    from votes

    union distinct

    select
        votes.question_id,
        votes.item_id,
        classes.truth as label
    from votes
    inner join classes on votes.question_id = classes.question_id
    where classes.n_classes <= 12 and classes.fold = 0

),

seen as (

    select
        question_id,
        fold,
        contributor_id,
        truth,
        sum(n_labels) as n_labels
    from on_gold
    group by question_id, fold, contributor_id, truth

),

-- Naive Bayes. Smoothing favours the true class, so someone never seen on gold casts a plain vote.
class_scores as (

    select
        votes.question_id,
        classes.fold,
        votes.item_id,
        classes.truth as label,
        max(ln(classes.prior_count)) + sum(round(1e6 * votes.weight / {{ crowdcast.whole_vote() }} * ln(
            (coalesce(on_gold.n_labels, 0) + case when votes.label = classes.truth then 3 else 1 end)
            / (coalesce(seen.n_labels, 0) + classes.n_classes + 2)
        ))) / 1e6 as score
    from votes
    inner join contenders on votes.question_id = contenders.question_id and votes.item_id = contenders.item_id
    inner join classes on votes.question_id = classes.question_id and contenders.label = classes.truth
    left join seen
        on
            votes.question_id = seen.question_id and classes.fold = seen.fold
            and votes.contributor_id = seen.contributor_id and classes.truth = seen.truth
    left join on_gold
        on
            votes.question_id = on_gold.question_id and classes.fold = on_gold.fold
            and votes.contributor_id = on_gold.contributor_id
            and classes.truth = on_gold.truth and votes.label = on_gold.said
    group by votes.question_id, classes.fold, votes.item_id, classes.truth

),

offsets as (

    select
        question_id,
        fold,
        contributor_id,
        sum(n_labels * (try_cast(said as double) - try_cast(truth as double))) / (sum(n_labels) + 2)
            as rating_offset
    from on_gold
    where is_averaged
    group by question_id, fold, contributor_id

),

rated_folds as (

    select distinct
        question_id,
        fold
    from offsets

)

select
    question_id,
    fold,
    item_id,
    min_by(label, (-score, label)) as label
from class_scores
group by question_id, fold, item_id

union all

select
    votes.question_id,
    folds.fold,
    votes.item_id,
    {{ crowdcast.rating_text(
        'sum(votes.weight * (try_cast(votes.label as double) - coalesce(offsets.rating_offset, 0)))'
        ~ ' / sum(votes.weight)'
    ) }} as label
from votes
inner join rated_folds as folds
    on votes.question_id = folds.question_id
left join offsets
    on
        votes.question_id = offsets.question_id and folds.fold = offsets.fold
        and votes.contributor_id = offsets.contributor_id
group by votes.question_id, folds.fold, votes.item_id
