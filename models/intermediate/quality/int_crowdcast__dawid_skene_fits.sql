{{ config(enabled=crowdcast.has_labels()) }}

-- Each of these steps holds whole questions in memory, so this one waits for the one before.
-- depends_on: {{ ref('int_crowdcast__vote_weights') }}

{% call crowdcast.in_label_batches('has_classes') %}
with gathered as (

    select
        {{ crowdcast.spread() }}
        question_id,
        {{ crowdcast.vote_list() }} as votes
    from {{ ref('core_crowdcast__votes') }}
    where question_id in (select batch.question_id from batch)
    group by question_id

)

-- Dawid-Skene is a baseline, and runs as published: without gold.
select
    question_id,
    crowdcast_infer_labels(votes, null, null, 'dawid_skene', false) as verdict
from gathered
{% endcall %}
