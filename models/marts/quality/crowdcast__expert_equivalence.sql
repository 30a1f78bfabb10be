{{ config(
    alias='expert_equivalence',
    enabled=crowdcast.has_labels() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with experts as (

    select * from {{ ref('int_crowdcast__expert_labels') }}
    where is_voted or is_averaged

),

between_experts as (

    select
        experts.question_id,
        round(case
            when experts.is_averaged
                then nullif(
                    corr(try_cast(experts.label as double), try_cast(colleagues.label as double)), 'nan'
                )
            else avg(cast(experts.label = colleagues.label as integer))
        end, 6) as agreement
    from experts
    inner join experts as colleagues
        on
            experts.question_id = colleagues.question_id and experts.item_id = colleagues.item_id
            and experts.expert_id != colleagues.expert_id
    group by experts.question_id, experts.is_averaged

),

matched as (

    select
        crowd.job_id,
        crowd.is_weighted,
        between_experts.agreement as expert_agreement,
        min(case when crowd.agreement >= between_experts.agreement then crowd.n_votes end)
            as labels_per_expert,
        crowd.question
    from {{ ref('crowdcast__agreement_by_votes') }} as crowd
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on crowd.job_id = questions.job_id and crowd.question = questions.question
    left join between_experts on questions.question_id = between_experts.question_id
    group by crowd.job_id, crowd.question, crowd.is_weighted, between_experts.agreement

)

select
    job_id,
    is_weighted,
    expert_agreement,
    labels_per_expert,
    case
        when expert_agreement is null then 'one_expert_an_item'
        when labels_per_expert is null then 'not_reached'
    end as reason,
    question
from matched
