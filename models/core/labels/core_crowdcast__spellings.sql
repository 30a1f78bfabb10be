{{ config(enabled=crowdcast.has_labels()) }}

with questions as (

    select * from {{ ref('core_crowdcast__questions') }}

),

written as (

    select
        questions.question_id,
        labels.label as given_label,
        1 as n_votes
    from {{ ref('core_crowdcast__label_rows') }} as labels
    inner join questions on labels.job_id = questions.job_id and labels.question = questions.question
    where labels.rejection is null

    union all

    select
        question_id,
        label as given_label,
        0 as n_votes
    from {{ ref('core_crowdcast__gold_rows') }}
    where rejection is null

),

counted as (

    select
        question_id,
        given_label,
        sum(n_votes) as n_votes
    from written
    group by question_id, given_label

),

understood as (

    select
        counted.*,
        crowdcast_read_answer(questions.kind, questions.style, counted.given_label) as answer
    from counted
    inner join questions on counted.question_id = questions.question_id

),

spelled as (

    select
        question_id,
        given_label,
        (answer).answer_key as answer_key,
        (answer).spelling as spelling,
        sum(n_votes) over (partition by question_id, (answer).spelling) as n_votes
    from understood

)

-- An answer goes by its commonest spelling. A cell that is not of the question's kind has none.
select
    question_id,
    given_label,
    first_value(spelling) over (
        partition by question_id, answer_key order by n_votes desc, spelling asc
    ) as label
from spelled
