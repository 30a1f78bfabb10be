{{ config(
    alias='label_savings',
    enabled=crowdcast.has_labels() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with turns as (

    select
        votes.*,
        questions.kind,
        row_number() over (
            partition by votes.question_id, votes.item_id order by {{ crowdcast.arrival_order('votes') }}
        ) as turn
    from {{ ref('core_crowdcast__votes') }} as votes
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on votes.question_id = questions.question_id
    where questions.is_right_or_wrong or questions.has_classes

),

gathered as (

    select
        question_id,
        kind,
        count(*) as n_labels,
        {{ crowdcast.vote_list({'turn': 'turn'}) }} as votes
    from turns
    group by question_id, kind
    having count(*) > 2 * count(distinct item_id)

),

-- A target of 2 is never reached, so that replay buys every label and serves as the baseline.
replayed as (

    select
        gathered.question_id,
        gathered.n_labels,
        targets.confidence,
        unnest(crowdcast_replay_labels(gathered.votes, gathered.kind, targets.confidence)) as item
    from gathered
    cross join unnest([0.7e0, 0.8e0, 0.85e0, 0.9e0, 0.95e0, 2e0]) as targets (confidence)

),

scored as (

    select
        replayed.question_id,
        replayed.confidence,
        1 - sum((replayed.item).n_used) / replayed.n_labels as share_saved,
        avg(cast((replayed.item).label = gold.label as integer)) as accuracy
    from replayed
    left join {{ ref('int_crowdcast__gold_folds') }} as gold
        on
            replayed.question_id = gold.question_id and (replayed.item).item_id = gold.item_id
            and gold.fold = 0
    group by replayed.question_id, replayed.confidence, replayed.n_labels

)

select
    questions.job_id,
    scored.confidence,
    scored.share_saved,
    scored.accuracy,
    with_all.accuracy as accuracy_with_all_labels,
    questions.question
from scored
inner join {{ ref('core_crowdcast__questions') }} as questions on scored.question_id = questions.question_id
inner join scored as with_all on scored.question_id = with_all.question_id and with_all.confidence > 1
where scored.confidence <= 1
