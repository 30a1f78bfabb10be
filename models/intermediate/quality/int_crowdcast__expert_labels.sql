{{ config(enabled=crowdcast.has_labels(), materialized='view') }}

select distinct
    gold.question_id,
    gold.item_id,
    gold.expert_id,
    questions.is_voted,
    questions.is_averaged,
    spellings.label
from {{ ref('core_crowdcast__gold_rows') }} as gold
inner join {{ ref('core_crowdcast__questions') }} as questions on gold.question_id = questions.question_id
inner join {{ ref('core_crowdcast__spellings') }} as spellings
    on gold.question_id = spellings.question_id and gold.label = spellings.given_label
where gold.rejection is null and spellings.label is not null
