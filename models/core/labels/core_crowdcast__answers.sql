{{ config(enabled=crowdcast.has_labels()) }}

with labels as (

    select * from {{ ref('core_crowdcast__label_rows') }}

),

questions as (

    select * from {{ ref('core_crowdcast__questions') }}

),

-- These platforms leave out a question on which nothing was marked.
left_empty as (

    select
        questions.question_id,
        labels.item_id,
        labels.contributor_id,
        labels.task_id,
        labels.submitted_at
    from labels
    inner join questions on labels.job_id = questions.job_id
    where
        labels.platform in ('label_studio', 'labelbox', 'potato') and questions.may_be_empty
        and coalesce(labels.rejection, 'missing_label') = 'missing_label'
    group by
        questions.question_id, labels.item_id, labels.contributor_id, labels.task_id, labels.submitted_at
    having not bool_or(labels.question = questions.question and labels.rejection is null)

),

-- An item is one pair of candidates. Those who saw it the other way round are turned to match.
pairs as (

    select
        job_id,
        question,
        item_id,
        least(left_id, right_id) as first_id,
        greatest(left_id, right_id) as second_id,
        min(left_id) as left_id,
        count(*) over (partition by job_id, question, item_id) > 1 as is_one_of_several
    from labels
    where rejection is null and left_id != right_id
    group by job_id, question, item_id, least(left_id, right_id), greatest(left_id, right_id)

),

spelled as (

    select
        labels.*,
        questions.question_id,
        questions.kind,
        questions.is_ranked,
        spellings.label as spelling,
        pairs.is_one_of_several and questions.is_ranked as is_one_of_several,
        case when questions.is_ranked then pairs.left_id end as first_id,
        case
            when questions.is_ranked and pairs.left_id = pairs.first_id then pairs.second_id
            when questions.is_ranked then pairs.first_id
        end as second_id
    from labels
    inner join questions on labels.job_id = questions.job_id and labels.question = questions.question
    inner join {{ ref('core_crowdcast__spellings') }} as spellings
        on questions.question_id = spellings.question_id and labels.label = spellings.given_label
    left join pairs
        on
            labels.job_id = pairs.job_id and labels.question = pairs.question
            and labels.item_id = pairs.item_id
            and least(labels.left_id, labels.right_id) = pairs.first_id
            and greatest(labels.left_id, labels.right_id) = pairs.second_id
    where labels.rejection is null

)

select
    question_id,
    case
        when is_one_of_several then concat(item_id, ': ', first_id, ' or ', second_id)
        else item_id
    end as item_id,
    contributor_id,
    task_id,
    submitted_at,
    case
        when left_id != first_id and spelling = 'left' then 'right'
        when left_id != first_id and spelling = 'right' then 'left'
        else coalesce(spelling, label)
    end as label,
    first_id as left_id,
    second_id as right_id,
    left_id != first_id as is_swapped,
    case
        when kind = 'comments' then 'comment'
        when spelling is null then 'not_of_the_jobs_kind'
        when is_ranked and first_id is null then 'missing_candidate'
    end as rejection
from spelled

union all

select
    *,
    '[]' as label,
    null as left_id,
    null as right_id,
    null as is_swapped,
    null as rejection
from left_empty
