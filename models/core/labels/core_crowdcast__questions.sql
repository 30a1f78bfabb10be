{{ config(enabled=crowdcast.has_labels()) }}

with labels as (

    select * from {{ ref('core_crowdcast__label_rows') }}
    where rejection is null

),

asked as (

    select
        row_number() over (order by job_id, question) as question_id,
        job_id,
        question,
        count(*) as n_labels,
        min(item_id) as first_item_id,
        count(*) over (partition by job_id) = 1 as is_alone,
        max(given_type) as given_type,
        count(left_id) > 0 and count(right_id) > 0 as has_sides,
        case
            {% for job_id, stated in (crowdcast.settings().label_kinds or {}).items() -%}
                {% for question, kind in (stated if stated is mapping else {none: stated}).items() -%}
                    when
                        job_id = {{ crowdcast.text_literal(job_id) }}
                        and question = {{ crowdcast.text_literal(question) if question else 'question' }}
                        then {{ crowdcast.text_literal(kind) }}
                {% endfor -%}
            {% endfor -%}
            when false then ''
        end as stated_kind
    from labels
    group by job_id, question

),

-- The kind of a large question shows in a sample of its items, of some 10,000 labels.
sampled as (

    select
        {{ crowdcast.spread() }}
        asked.question_id,
        array_agg({{ crowdcast.struct_of({
            'item_id': 'labels.item_id', 'contributor_id': 'labels.contributor_id', 'label': 'labels.label'
        }) }}) as cells
    from labels
    inner join asked on labels.job_id = asked.job_id and labels.question = asked.question
    where
        asked.n_labels < 20000 or labels.item_id = asked.first_item_id
        or {{ crowdcast.shuffled(['labels.item_id']) }}
        % greatest(cast(floor(asked.n_labels / 10000) as bigint), 1) = 0
    group by asked.question_id

),

recognised as (

    select
        asked.*,
        crowdcast_recognise_kind(sampled.cells, {{ crowdcast.struct_of({
            'name': 'asked.question', 'is_alone': 'asked.is_alone', 'given_type': 'asked.given_type',
            'stated_kind': 'asked.stated_kind', 'has_sides': 'asked.has_sides',
        }) }}) as reading
    from asked
    inner join sampled on asked.question_id = sampled.question_id

)

select
    question_id,
    job_id,
    question,
    n_labels,
    {% for field in [
        'kind', 'is_voted', 'has_classes', 'is_averaged', 'is_right_or_wrong', 'may_be_empty', 'reads_text',
        'is_ranked',
    ] -%}
        (reading).{{ field }} as {{ field }},
    {% endfor -%}
    (reading).style as style
from recognised
