{{ config(alias='item_spans', enabled=crowdcast.has_labels()) }}

with fitted as (

    select
        question_id,
        {{ crowdcast.explode('(verdict).spans') }} as agreed
    from {{ ref('int_crowdcast__label_fits') }}
    where fold = 0

)

select
    questions.job_id,
    (fitted.agreed).item_id as item_id,
    questions.question,
    (fitted.agreed).span_start as span_start,
    (fitted.agreed).span_end as span_end,
    (fitted.agreed).label as label,
    (fitted.agreed).confidence as confidence
from fitted
inner join {{ ref('core_crowdcast__questions') }} as questions on fitted.question_id = questions.question_id
