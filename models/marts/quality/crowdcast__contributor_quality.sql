{{ config(alias='contributor_quality', enabled=crowdcast.has_labels()) }}

with by_question as (

    select
        questions.job_id,
        records.*,
        peers.n_labels,
        peers.n_agreed as peers_agreed,
        peers.n_compared as peers_compared,
        experts.n_agreed as experts_agreed,
        experts.n_compared as experts_compared,
        -- A bias belongs to one question: the one that has any, and checked them most.
        row_number() over (
            partition by questions.job_id, records.contributor_id
            order by records.bias is null asc, round(records.n_checked, 6) desc, records.question_id asc
        ) = 1 as is_main
    from {{ ref('int_crowdcast__records') }} as records
    inner join {{ ref('core_crowdcast__questions') }} as questions
        on records.question_id = questions.question_id
    inner join {{ ref('int_crowdcast__vote_weights') }} as peers
        on
            records.question_id = peers.question_id and records.contributor_id = peers.contributor_id
            and peers.label_method = 'weighted_by_peers'
    left join {{ ref('int_crowdcast__vote_weights') }} as experts
        on
            records.question_id = experts.question_id and records.contributor_id = experts.contributor_id
            and experts.label_method = 'weighted_by_experts' and experts.fold = 0

),

pooled as (

    select
        job_id,
        contributor_id,
        cast(sum(n_labels) as bigint) as n_labels,
        {% for column in ['bias', 'bias_toward', 'deviation'] -%}
            max(case when is_main then {{ column }} end) as {{ column }},
        {% endfor -%}
        round(avg(reliability), 9) as reliability,
        round(sum(peers_agreed) / nullif(sum(peers_compared), 0), 9) as peer_agreement,
        sum(experts_agreed) / nullif(sum(experts_compared), 0) as expert_agreement
    from by_question
    group by job_id, contributor_id

)

select
    verdicts.job_id,
    verdicts.contributor_id,
    pooled.n_labels,
    verdicts.n_checked,
    verdicts.accuracy,
    verdicts.accuracy_lower,
    verdicts.accuracy_upper,
    verdicts.verdict = 'unreliable' as is_unreliable,
    pooled.bias,
    pooled.bias_toward,
    pooled.deviation,
    pooled.peer_agreement,
    pooled.expert_agreement,
    pooled.reliability,
    verdicts.usual_accuracy,
    verdicts.verdict,
    verdicts.reason
from {{ ref('int_crowdcast__verdicts') }} as verdicts
inner join pooled on verdicts.job_id = pooled.job_id and verdicts.contributor_id = pooled.contributor_id
