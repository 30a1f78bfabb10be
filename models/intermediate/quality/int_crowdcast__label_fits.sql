{{ config(enabled=crowdcast.has_labels()) }}

-- Each of these steps holds whole questions in memory, so this one waits for the one before.
-- depends_on: {{ ref('int_crowdcast__dawid_skene_fits') }}

{% call crowdcast.in_label_batches() %}
with gathered as (

    select
        question_id,
        {{ crowdcast.vote_list() }} as votes
    from {{ ref('core_crowdcast__votes') }}
    where question_id in (select batch.question_id from batch)
    group by question_id

),

gold as (

    select
        question_id,
        fold,
        array_agg({{ crowdcast.struct_of({'item_id': 'item_id', 'label': 'label'}) }})
        filter (where is_known) as gold
    from {{ ref('int_crowdcast__gold_folds') }}
    group by question_id, fold

),

texts as (

    select
        question_id,
        array_agg({{ crowdcast.struct_of({'item_id': 'item_id', 'text_content': 'text_content'}) }}) as texts
    from {{ ref('int_crowdcast__item_texts') }}
    where question_id in (select batch.question_id from batch)
    group by question_id

),

fits as (

    select
        {{ crowdcast.spread() }}
        gathered.question_id,
        coalesce(gold.fold, 0) as fold,
        gathered.votes,
        gold.gold,
        texts.texts,
        questions.kind
    from gathered
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on gathered.question_id = questions.question_id
    left join gold on gathered.question_id = gold.question_id
    left join texts on gathered.question_id = texts.question_id

)

select
    question_id,
    fold,
    crowdcast_infer_labels(votes, gold, texts, kind, fold = 0) as verdict
from fits
{% endcall %}
