{{ config(
    alias='expert_equivalence',
    enabled=crowdcast.has_labels() and crowdcast.offers_slow_models(),
    tags=['backtest', 'on_request']
) }}

with experts as (

    select * from {{ ref('int_crowdcast__expert_labels') }}
    where label is not null and kind != 'vectors'

),

between_experts as (

    select
        experts.job_id,
        round(case
            when experts.kind = 'ratings'
                then nullif(
                    corr(try_cast(experts.label as double), try_cast(colleagues.label as double)), 'nan'
                )
            else avg(cast(experts.label = colleagues.label as integer))
        end, 6) as agreement
    from experts
    inner join experts as colleagues
        on
            experts.job_id = colleagues.job_id and experts.item_id = colleagues.item_id
            and experts.expert_id != colleagues.expert_id
    group by experts.job_id, experts.kind

),

matched as (

    select
        crowd.job_id,
        crowd.is_weighted,
        between_experts.agreement as expert_agreement,
        min(case when crowd.agreement >= between_experts.agreement then crowd.n_votes end)
            as labels_per_expert
    from {{ ref('crowdcast__agreement_by_votes') }} as crowd
    left join between_experts on crowd.job_id = between_experts.job_id
    group by crowd.job_id, crowd.is_weighted, between_experts.agreement

)

select
    *,
    case
        when expert_agreement is null then 'one_expert_an_item'
        when labels_per_expert is null then 'not_reached'
    end as reason
from matched
