{{ config(
    alias='agreement_by_votes',
    enabled=crowdcast.has_labels() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with experts as (

    select * from {{ ref('int_crowdcast__expert_labels') }}
    where is_voted or is_averaged

),

-- Weights come from peers, so that the experts who are the measure play no part in them.
turns as (

    select
        votes.question_id,
        votes.item_id,
        votes.label,
        weights.trust,
        row_number() over (
            partition by votes.question_id, votes.item_id order by {{ crowdcast.arrival_order('votes') }}
        ) as turn,
        count(*) over (partition by votes.question_id, votes.item_id) as n_given
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join {{ ref('int_crowdcast__vote_weights') }} as weights
        on votes.question_id = weights.question_id and votes.contributor_id = weights.contributor_id
    where weights.label_method = 'weighted_by_peers' and exists (
        select 1 from experts
        where experts.question_id = votes.question_id and experts.item_id = votes.item_id
    )

),

tallies as (

    select
        turns.question_id,
        turns.item_id,
        sizes.n_votes,
        schemes.is_weighted,
        turns.label,
        sum(case when schemes.is_weighted then turns.trust else 1 end) as score
    from turns
    inner join range(1, 21) as sizes (n_votes) on sizes.n_votes between turns.turn and turns.n_given
    cross join unnest([false, true]) as schemes (is_weighted)
    group by turns.question_id, turns.item_id, sizes.n_votes, schemes.is_weighted, turns.label

),

answers as (

    select
        question_id,
        item_id,
        n_votes,
        is_weighted,
        list(label) filter (where is_leader) as leaders,
        sum(score * try_cast(label as double)) / sum(score) as rating
    from (
        select
            *,
            score = max(score) over (partition by question_id, item_id, n_votes, is_weighted) as is_leader
        from tallies
    ) as ranked
    group by question_id, item_id, n_votes, is_weighted

)

-- A tie earns its share of a point.
select
    questions.job_id,
    answers.is_weighted,
    answers.n_votes,
    count(distinct answers.item_id) as n_items,
    round(case
        when experts.is_averaged
            then nullif(corr(answers.rating, try_cast(experts.label as double)), 'nan')
        else avg(cast(list_contains(answers.leaders, experts.label) as integer) / len(answers.leaders))
    end, 6) as agreement,
    questions.question
from answers
inner join experts on answers.question_id = experts.question_id and answers.item_id = experts.item_id
inner join {{ ref('core_crowdcast__questions') }} as questions on answers.question_id = questions.question_id
group by questions.job_id, questions.question, answers.is_weighted, answers.n_votes, experts.is_averaged
