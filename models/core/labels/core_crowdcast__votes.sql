{{ config(enabled=crowdcast.has_labels(), materialized='view') }}

select
    answers.question_id,
    answers.item_id,
    answers.contributor_id,
    answers.task_id,
    answers.submitted_at,
    answers.label,
    answers.left_id,
    answers.right_id,
    answers.is_swapped,
    cast({{ crowdcast.whole_vote() }} as bigint) as weight
from {{ ref('core_crowdcast__answers') }} as answers
where
    answers.rejection is null and not exists (
        select 1 from {{ ref('core_crowdcast__repeats') }} as repeats
        where
            repeats.question_id = answers.question_id and repeats.item_id = answers.item_id
            and repeats.contributor_id = answers.contributor_id
    )

union all

select
    question_id,
    item_id,
    contributor_id,
    task_id,
    submitted_at,
    label,
    left_id,
    right_id,
    is_swapped,
    weight
from {{ ref('core_crowdcast__repeats') }}
where reason is null
