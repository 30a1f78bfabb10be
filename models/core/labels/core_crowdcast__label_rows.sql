{{ config(enabled=crowdcast.has_labels()) }}

with given as (

    select * from {{ ref('core_crowdcast__given_labels') }}

),

-- A job's labels are judged together, in one process's memory.
oversized as (

    select job_id from {{ ref('core_crowdcast__given_labels') }}
    where not coalesce(submitted_at > {{ crowdcast.given_as_of() }}, false)
    group by job_id
    having count(*) > {{ var('crowdcast_max_job_labels') | int }}

),

-- A `question` that is nearly every item's own is the item's wording, and names no question.
with_wordings as (

    select job_id
    from (
        select distinct
            job_id,
            item_id,
            question
        from {{ ref('core_crowdcast__given_labels') }}
        where question is not null
    ) as asked
    group by job_id
    having count(*) = count(distinct item_id) and count(distinct question) > greatest(count(*) / 2, 1)

),

screened as (

    select
        source_name,
        platform,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        left_id,
        right_id,
        label,
        case
            when job_id not in (select with_wordings.job_id from with_wordings) then question
        end as question,
        coalesce(answers, {{ crowdcast.composite('label') }}) as composite,
        case
            when row_fault is not null then 'malformed_row'
            when skipped then 'skipped'
            when job_id is null then 'missing_job_id'
            when item_id is null then 'missing_item_id'
            when contributor_id is null then 'missing_contributor_id'
            when submitted_at > {{ crowdcast.given_as_of() }} then 'after_as_of'
            when review_status = 'rejected' then 'rejected_in_review'
            when job_id in (select oversized.job_id from oversized) then 'job_too_large'
        end as reason
    from given

),

by_question as (

    select
        source_name,
        platform,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        left_id,
        right_id,
        question,
        cast(null as string) as given_type,
        label,
        reason
    from screened
    where composite is null or reason is not null

    union all

    select
        source_name,
        platform,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        left_id,
        right_id,
        nullif(concat_ws('.', question, (answer).question), '') as question,
        (answer).given_type as given_type,
        (answer).label as label,
        reason
    from (
        select
            *,
            {{ crowdcast.explode('crowdcast_split_answers(composite)') }} as answer
        from screened
        where composite is not null and reason is null
    ) as split_up

)

select
    source_name,
    platform,
    job_id,
    item_id,
    contributor_id,
    task_id,
    submitted_at,
    left_id,
    right_id,
    coalesce(question, 'label') as question,
    given_type,
    label,
    coalesce(reason, case when {{ crowdcast.is_no_answer('label') }} then 'missing_label' end) as rejection
from by_question
