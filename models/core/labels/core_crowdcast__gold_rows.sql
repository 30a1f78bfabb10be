{{ config(enabled=crowdcast.has_labels()) }}

with given as (

    select
        job_id,
        item_id,
        coalesce(expert_id, '') as expert_id,
        question,
        label
    from {{ ref('stg_crowdcast__gold') }}
    where row_fault is null

),

test_questions as (

    select distinct
        labels.job_id,
        labels.item_id,
        '' as expert_id,
        labels.question,
        coalesce(labels.gold_answers, labels.gold_label) as label
    from {{ ref('core_crowdcast__given_labels') }} as labels
    where
        labels.gold_label is not null and labels.row_fault is null and labels.job_id is not null
        and labels.item_id is not null
        and coalesce(labels.submitted_at <= {{ crowdcast.given_as_of() }}, true)

),

-- An export's test questions give the gold for items that the gold input lacks.
combined as (

    select * from given

    union distinct

    select test_questions.* from test_questions
    where not exists (
        select 1 from given
        where given.job_id = test_questions.job_id and given.item_id = test_questions.item_id
    )

),

by_question as (

    select * from combined
    where {{ crowdcast.composite('label') }} is null

    union distinct

    select
        job_id,
        item_id,
        expert_id,
        nullif(concat_ws('.', question, (answer).question), '') as question,
        (answer).label as label
    from (
        select
            *,
            {{ crowdcast.explode('crowdcast_split_answers(label)') }} as answer
        from combined
        where {{ crowdcast.composite('label') }} is not null
    ) as split_up

),

jobs as (

    select
        job_id,
        case when count(*) = 1 then min(question_id) end as only_question_id,
        bool_and(question = 'label') as names_no_question
    from {{ ref('core_crowdcast__questions') }}
    where kind != 'comments'
    group by job_id

),

placed as (

    select
        by_question.*,
        jobs.job_id is not null as job_has_labels,
        coalesce(
            questions.question_id,
            case when by_question.question is null or jobs.names_no_question then jobs.only_question_id end
        ) as question_id
    from by_question
    left join jobs on by_question.job_id = jobs.job_id
    left join {{ ref('core_crowdcast__questions') }} as questions
        on by_question.job_id = questions.job_id and by_question.question = questions.question

)

select
    job_id,
    item_id,
    expert_id,
    question,
    question_id,
    label,
    case
        when job_id is null then 'missing_job_id'
        when item_id is null then 'missing_item_id'
        when {{ crowdcast.is_no_answer('label') }} then 'missing_label'
        when not job_has_labels then 'job_has_no_labels'
        when question_id is null and question is null then 'missing_question'
        when question_id is null then 'unknown_question'
    end as rejection
from placed
