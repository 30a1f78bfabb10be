{{ config(alias='rejected_labels', enabled=crowdcast.has_labels()) }}

with questions as (

    select * from {{ ref('core_crowdcast__questions') }}

),

by_question as (

    {% for rows, reason in {'answers': 'rejection', 'repeats': 'reason'}.items() -%}
        select
            {{ reason }} as why,
            question_id,
            item_id,
            contributor_id,
            label
        from {{ ref('core_crowdcast__' ~ rows) }}
        where {{ reason }} is not null

        union all
    {% endfor %}

    select distinct
        'fit_failed' as why,
        question_id,
        null as item_id,
        null as contributor_id,
        null as label
    from (
        {% for fits in ['int_crowdcast__label_fits', 'int_crowdcast__dawid_skene_fits'] -%}
            select question_id from {{ ref(fits) }}
            where (verdict).has_failed
            {{ 'union all' if not loop.last }}
        {% endfor -%}
    ) as failures

)

select
    'labels' as input_name,
    labels.rejection as reason,
    labels.job_id,
    labels.item_id,
    labels.contributor_id,
    labels.label,
    labels.question
from {{ ref('core_crowdcast__label_rows') }} as labels
-- Where a job has something to mark, Label Studio's empty answer is a vote for nothing.
where
    labels.rejection is not null and not (
        labels.rejection = 'missing_label' and coalesce(labels.platform, '') = 'label_studio'
        and labels.job_id in (
            select questions.job_id from questions
            where questions.may_be_empty
        )
    )

union all

select
    'labels' as input_name,
    by_question.why as reason,
    questions.job_id,
    by_question.item_id,
    by_question.contributor_id,
    by_question.label,
    questions.question
from by_question
inner join questions on by_question.question_id = questions.question_id

union all

select
    'gold' as input_name,
    coalesce(gold.rejection, 'not_of_the_jobs_kind') as reason,
    gold.job_id,
    gold.item_id,
    nullif(gold.expert_id, '') as contributor_id,
    gold.label,
    gold.question
from {{ ref('core_crowdcast__gold_rows') }} as gold
left join {{ ref('core_crowdcast__spellings') }} as spellings
    on gold.question_id = spellings.question_id and gold.label = spellings.given_label
where gold.rejection is not null or spellings.label is null

union all

select
    'gold' as input_name,
    'malformed_row' as reason,
    job_id,
    item_id,
    expert_id as contributor_id,
    label,
    question
from {{ ref('stg_crowdcast__gold') }}
where row_fault is not null
