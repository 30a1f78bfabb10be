{{ config(enabled=crowdcast.has_labels()) }}

with gathered as (

    select
        question_id,
        array_agg({{ crowdcast.struct_of({
            'contributor_id': 'contributor_id', 'left_id': 'left_id', 'right_id': 'right_id',
            'label': 'label', 'is_swapped': 'is_swapped', 'weight': 'weight / ' ~ crowdcast.whole_vote(),
        }) }}) as comparisons
    from {{ ref('core_crowdcast__votes') }}
    where left_id is not null
    group by question_id

)

select
    question_id,
    crowdcast_rank_candidates(comparisons) as ranking
from gathered
