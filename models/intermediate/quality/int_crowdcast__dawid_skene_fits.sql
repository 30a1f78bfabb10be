{{ config(enabled=crowdcast.has_labels(), post_hook="{{ crowdcast.add_label_batches() }}") }}

-- The steps that hold a whole job in memory run one after another.
-- depends_on: {{ ref('int_crowdcast__vote_weights') }}

with jobs as (

    select
        {{ crowdcast.spread() }}
        votes.job_id,
        {{ crowdcast.label_list() }} as labels
    from {{ ref('int_crowdcast__votes') }} as votes
    inner join {{ ref('crowdcast__label_kinds') }} as kinds on votes.job_id = kinds.job_id
    where kinds.kind = 'categories' and {{ crowdcast.in_label_batch('votes.job_id') }}
    group by votes.job_id

)

-- Dawid-Skene stands as the baseline that it is, so it is given no gold.
select
    job_id,
    crowdcast_infer_labels(labels, null, 'dawid_skene') as verdict
from jobs
