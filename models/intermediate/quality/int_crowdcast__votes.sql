{{ config(enabled=crowdcast.has_labels()) }}

with labels as (

    select
        rows_given.job_id,
        rows_given.item_id,
        rows_given.contributor_id,
        rows_given.submitted_at,
        {{ crowdcast.label_of_kind('rows_given.label', 'kinds.kind') }} as label
    from {{ ref('core_crowdcast__label_rows') }} as rows_given
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on rows_given.job_id = kinds.job_id
    where rows_given.rejection is null

)

-- A person's repeats on an item share one vote.
select
    *,
    {{ crowdcast.whole(
        crowdcast.whole_vote() ~ ' / count(*) over (partition by job_id, item_id, contributor_id)'
    ) }} as weight
from labels
