{{ config(alias='label_method_accuracy', enabled=crowdcast.has_labels()) }}

-- A method that learns from gold is scored on the half that its fold did not know.
with scored as (

    select
        questions.job_id,
        questions.question,
        answers.label_method,
        crowdcast_score_answer(questions.kind, answers.label, gold.label) as score
    from {{ ref('int_crowdcast__method_labels') }} as answers
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on answers.question_id = questions.question_id
    inner join {{ ref('int_crowdcast__gold_folds') }} as gold
        on answers.question_id = gold.question_id and answers.item_id = gold.item_id
    where not gold.is_known and answers.fold = case
        when answers.label_method in ('auto', 'weighted_by_experts', 'bias_corrected') then gold.fold
        else 0
    end

)

select
    job_id,
    label_method,
    count(*) as n_items,
    round(avg((score).accuracy), 9) as accuracy,
    round(avg((score).error), 6) as mae,
    question
from scored
group by job_id, question, label_method
