{{ config(
    alias='label_savings',
    enabled=crowdcast.has_labels() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with turns as (

    select
        votes.*,
        row_number() over (
            partition by votes.job_id, votes.item_id order by {{ crowdcast.arrival_order('votes') }}
        ) as turn
    from {{ ref('int_crowdcast__votes') }} as votes
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on votes.job_id = kinds.job_id
    where kinds.kind in ('categories', 'free_text') and kinds.n_labels > 2 * kinds.n_items

),

jobs as (

    select
        job_id,
        count(*) as n_labels,
        list({{ crowdcast.struct_of({
            'item_id': 'item_id', 'contributor_id': 'contributor_id', 'label': 'label', 'turn': 'turn'
        }) }}) as labels
    from turns
    group by job_id

),

-- A target of 2 is never reached, so that replay buys every label and serves as the baseline.
replayed as (

    select
        jobs.job_id,
        jobs.n_labels,
        targets.confidence,
        unnest(crowdcast_replay_labels(jobs.labels, targets.confidence)) as item
    from jobs
    cross join unnest([0.7e0, 0.8e0, 0.85e0, 0.9e0, 0.95e0, 2e0]) as targets (confidence)

),

scored as (

    select
        replayed.job_id,
        replayed.confidence,
        1 - sum((replayed.item).n_used) / replayed.n_labels as share_saved,
        avg(cast((replayed.item).label = gold.label as integer)) as accuracy
    from replayed
    left join {{ ref('int_crowdcast__gold_folds') }} as gold
        on replayed.job_id = gold.job_id and (replayed.item).item_id = gold.item_id and gold.fold = 0
    group by replayed.job_id, replayed.confidence, replayed.n_labels

)

select
    scored.*,
    with_all.accuracy as accuracy_with_all_labels
from scored
inner join scored as with_all on scored.job_id = with_all.job_id and with_all.confidence > 1
where scored.confidence <= 1
