{{ config(alias='label_kinds', enabled=crowdcast.has_labels()) }}

with counted as (

    select
        question_id,
        count(distinct item_id) as n_items,
        cast(sum(n_labels) as bigint) as n_labels,
        count(distinct label) as n_values
    from {{ ref('int_crowdcast__tallies') }}
    group by question_id

)

select
    questions.job_id,
    questions.kind,
    coalesce(counted.n_items, 0) as n_items,
    coalesce(counted.n_labels, 0) as n_labels,
    coalesce(counted.n_values, 0) as n_values,
    case when not questions.may_be_empty then (questions.style).n_dimensions end as n_dimensions,
    questions.question
from {{ ref('core_crowdcast__questions') }} as questions
left join counted on questions.question_id = counted.question_id
