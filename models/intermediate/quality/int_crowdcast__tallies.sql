{{ config(enabled=crowdcast.has_labels()) }}

with tallies as (

    select
        question_id,
        item_id,
        label,
        cast(sum(weight) as bigint) as weight,
        count(*) as n_labels
    from {{ ref('core_crowdcast__votes') }}
    group by question_id, item_id, label

),

with_totals as (

    select
        *,
        cast(sum(weight) over item as bigint) as item_weight,
        weight = max(weight) over item as is_leader
    from tallies
    window item as (partition by question_id, item_id)

)

select
    *,
    cast(round(item_weight / {{ crowdcast.whole_vote() }}) as bigint) as n_contributors,
    count(case when is_leader then 1 end) over (partition by question_id, item_id) as n_leaders
from with_totals
