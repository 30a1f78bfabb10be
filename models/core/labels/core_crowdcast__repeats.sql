{{ config(enabled=crowdcast.has_labels()) }}

with answers as (

    select * from {{ ref('core_crowdcast__answers') }}
    where rejection is null

),

repeated as (

    select
        question_id,
        item_id,
        contributor_id,
        max(submitted_at) as latest_at
    from answers
    group by question_id, item_id, contributor_id
    having count(*) > 1

),

judged as (

    select
        answers.*,
        case
            when
                answers.task_id is not null and row_number() over (
                    partition by
                        answers.question_id, answers.item_id, answers.contributor_id, answers.task_id,
                        answers.submitted_at, answers.label
                    order by answers.is_swapped nulls last
                ) > 1
                then 'duplicate'
            when answers.submitted_at < repeated.latest_at then 'replaced'
        end as reason
    from answers
    inner join repeated
        on
            answers.question_id = repeated.question_id and answers.item_id = repeated.item_id
            and answers.contributor_id = repeated.contributor_id

)

-- A person's later answer replaces their earlier ones. Those that cannot be ordered share one vote.
select
    *,
    {{ crowdcast.whole(
        crowdcast.whole_vote() ~ ' / count(case when reason is null then 1 end)'
        ~ ' over (partition by question_id, item_id, contributor_id)'
    ) }} as weight
from judged
