{{ config(enabled=crowdcast.has_labels()) }}

with labels as (

    select
        rows_given.job_id,
        rows_given.item_id,
        rows_given.contributor_id,
        rows_given.submitted_at,
        {{ crowdcast.label_of_kind('rows_given.label', 'kinds.kind') }} as label
    from {{ ref('int_crowdcast__label_rows') }} as rows_given
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on rows_given.job_id = kinds.job_id
    where rows_given.rejection is null

)

-- Weights are whole numbers, so that equal tallies tie exactly: a vote is 720,720, which repeats can share.
select
    *,
    {{ crowdcast.whole('720720 / count(*) over (partition by job_id, item_id, contributor_id)') }} as weight
from labels
