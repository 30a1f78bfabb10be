{{ config(enabled=crowdcast.has_labels()) }}

-- Callison-Burch (2009): a vote counts by its contributor's agreement with the other contributors,
-- or with experts. Everyone starts with two labels at the job's mean agreement.
with votes as (

    select * from {{ ref('core_crowdcast__votes') }}

),

with_peers as (

    select
        votes.question_id,
        votes.contributor_id,
        count(*) as n_labels,
        count(case when tallies.n_contributors > 1 then 1 end) as n_compared,
        coalesce(sum({{ crowdcast.whole(
            '1e6 * (tallies.weight - votes.weight) / nullif(tallies.item_weight - votes.weight, 0)'
        ) }}) filter (where tallies.n_contributors > 1), 0) / 1e6 as n_agreed
    from votes
    inner join {{ ref('int_crowdcast__tallies') }} as tallies
        on
            votes.question_id = tallies.question_id and votes.item_id = tallies.item_id
            and votes.label = tallies.label
    group by votes.question_id, votes.contributor_id

),

with_experts as (

    select
        votes.question_id,
        votes.contributor_id,
        gold.fold,
        count(*) as n_compared,
        count(case when votes.label = gold.label then 1 end) as n_agreed
    from votes
    inner join {{ ref('int_crowdcast__gold_folds') }} as gold
        on votes.question_id = gold.question_id and votes.item_id = gold.item_id
    where gold.is_known
    group by votes.question_id, votes.contributor_id, gold.fold

),

folds as (

    select distinct
        question_id,
        fold
    from with_experts

),

agreements as (

    select
        question_id,
        contributor_id,
        'weighted_by_peers' as label_method,
        0 as fold,
        n_labels,
        n_compared,
        n_agreed
    from with_peers

    union all

    select
        with_peers.question_id,
        with_peers.contributor_id,
        'weighted_by_experts' as label_method,
        folds.fold,
        with_peers.n_labels,
        coalesce(with_experts.n_compared, 0) as n_compared,
        coalesce(with_experts.n_agreed, 0) as n_agreed
    from with_peers
    inner join folds
        on with_peers.question_id = folds.question_id
    left join with_experts
        on
            with_peers.question_id = with_experts.question_id and folds.fold = with_experts.fold
            and with_peers.contributor_id = with_experts.contributor_id

)

select
    *,
    cast(round(
        1 + 1000 * (n_agreed + 2 * (sum(n_agreed) over job + 1) / (sum(n_compared) over job + 2))
        / (n_compared + 2)
    ) as bigint) as trust
from agreements
window job as (partition by question_id, label_method, fold)
