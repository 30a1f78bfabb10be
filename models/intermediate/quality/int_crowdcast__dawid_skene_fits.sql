{{ config(enabled=crowdcast.has_labels()) }}

-- The steps that hold a whole job in memory run one after another.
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

-- Dawid-Skene stands as the baseline that it is, so it is given no gold.
select
    job_id,
    crowdcast_infer_labels(labels, null, 'dawid_skene') as verdict
from jobs
{% endcall %}
