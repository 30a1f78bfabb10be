{{ config(enabled=crowdcast.has_labels()) }}

with texts as (

    select
        job_id,
        item_id,
        text_content
    from {{ ref('core_crowdcast__given_labels') }}

    {% if crowdcast.has_log() and var.has_var('crowdcast_labels') -%}
        union all

        select
            job_id,
            item_id,
            text_content
        from {{ ref('crowdcast__tasks') }}
    {%- endif %}

)

select
    questions.question_id,
    texts.item_id,
    min(texts.text_content) as text_content
from texts
inner join {{ ref('core_crowdcast__questions') }} as questions on texts.job_id = questions.job_id
where questions.reads_text and texts.text_content is not null and texts.item_id is not null
group by questions.question_id, texts.item_id
