{{ config(alias='item_labels_by_method', enabled=crowdcast.has_labels()) }}

select
    questions.job_id,
    answers.item_id,
    answers.label_method,
    answers.label,
    questions.question
from {{ ref('int_crowdcast__method_labels') }} as answers
inner join {{ ref('core_crowdcast__questions') }} as questions on answers.question_id = questions.question_id
where answers.fold = 0
