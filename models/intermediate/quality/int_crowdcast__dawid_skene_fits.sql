{{ config(enabled=crowdcast.has_labels()) }}

-- Each of these steps holds whole jobs in memory, so this one waits for the one before.
-- depends_on: {{ ref('int_crowdcast__vote_weights') }}

{% call crowdcast.in_label_batches("kind = 'categories'") %}
with jobs as (

    select
        {{ crowdcast.spread() }}
        votes.job_id,
        {{ crowdcast.label_list() }} as labels
    from {{ ref('int_crowdcast__votes') }} as votes
    where votes.job_id in (select batch.job_id from batch)
    group by votes.job_id

)

-- Dawid-Skene is a baseline, and runs as published: without gold.
select
    job_id,
    crowdcast_infer_labels(labels, null, 'dawid_skene') as verdict
from jobs
{% endcall %}
