{{ config(enabled=crowdcast.has_labels()) }}

with kinds as (

    select * from {{ ref('crowdcast__label_kinds') }}

),

tallies as (

    select * from {{ ref('int_crowdcast__tallies') }}

),

fitted as (

    select
        job_id,
        'auto' as label_method,
        fold,
        {{ crowdcast.explode('(verdict).items') }} as item
    from {{ ref('int_crowdcast__label_fits') }}

    union all

    select
        job_id,
        'dawid_skene' as label_method,
        0 as fold,
        {{ crowdcast.explode('(verdict).items') }} as item
    from {{ ref('int_crowdcast__dawid_skene_fits') }}

),

weighted_tallies as (

    select
        votes.job_id,
        weights.label_method,
        weights.fold,
        votes.item_id,
        votes.label,
        sum(votes.weight * weights.trust) as score
    from {{ ref('int_crowdcast__votes') }} as votes
    inner join kinds on votes.job_id = kinds.job_id
    inner join {{ ref('int_crowdcast__vote_weights') }} as weights
        on votes.job_id = weights.job_id and votes.contributor_id = weights.contributor_id
    where kinds.kind in ('categories', 'free_text')
    group by votes.job_id, weights.label_method, weights.fold, votes.item_id, votes.label

)

select
    job_id,
    label_method,
    fold,
    (item).item_id as item_id,
    (item).label as label
from fitted

union all

-- A tie goes to the label that sorts first.
select
    tallies.job_id,
    case when kinds.kind = 'ratings' then 'mean' else 'majority_vote' end as label_method,
    0 as fold,
    tallies.item_id,
    case
        when kinds.kind = 'ratings'
            then {{ crowdcast.rating_text(
                'sum(tallies.weight * try_cast(tallies.label as double)) / sum(tallies.weight)'
            ) }}
        else min(case when tallies.is_leader then tallies.label end)
    end as label
from tallies
inner join kinds on tallies.job_id = kinds.job_id
where kinds.kind != 'vectors'
group by tallies.job_id, kinds.kind, tallies.item_id

union all

select
    job_id,
    label_method,
    fold,
    item_id,
    min_by(label, (-score, label)) as label
from weighted_tallies
group by job_id, label_method, fold, item_id

union all

select
    job_id,
    'bias_corrected' as label_method,
    fold,
    item_id,
    label
from {{ ref('int_crowdcast__corrected_labels') }}
