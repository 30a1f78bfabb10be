{{ config(alias='contributor_quality', enabled=crowdcast.has_labels()) }}

with fitted as (

    select
        job_id,
        {{ crowdcast.explode('(verdict).contributors') }} as person
    from {{ ref('int_crowdcast__label_fits') }}
    where fold = 0

),

measured as (

    select
        job_id,
        (person).contributor_id as contributor_id,
        nullif(round((person).n_checked, 6), 0) as n,
        (person).n_right / nullif((person).n_checked, 0) as accuracy,
        (person).bias as bias,
        (person).bias_toward as bias_toward,
        (person).deviation as deviation
    from fitted

),

-- Wilson's 95% interval.
bounded as (

    select
        *,
        (accuracy + 1.92 / n) / (1 + 3.84 / n) as centre,
        1.96 * sqrt(abs(accuracy * (1 - accuracy)) / n + 0.96 / n / n) / (1 + 3.84 / n) as margin,
        round(sum(accuracy * n) over job / sum(n) over job, 9) as job_accuracy
    from measured
    window job as (partition by job_id)

)

select
    bounded.job_id,
    bounded.contributor_id,
    peers.n_labels,
    {{ crowdcast.whole('coalesce(bounded.n, 0)') }} as n_checked,
    bounded.accuracy,
    round(bounded.centre - bounded.margin, 9) as accuracy_lower,
    round(bounded.centre + bounded.margin, 9) as accuracy_upper,
    coalesce(bounded.n >= 10 and bounded.centre + bounded.margin < bounded.job_accuracy - 0.1, false)
        as is_unreliable,
    bounded.bias,
    case when bounded.bias > 0 then bounded.bias_toward end as bias_toward,
    bounded.deviation,
    peers.n_agreed / nullif(peers.n_compared, 0) as peer_agreement,
    experts.n_agreed / nullif(experts.n_compared, 0) as expert_agreement
from bounded
inner join {{ ref('int_crowdcast__vote_weights') }} as peers
    on
        bounded.job_id = peers.job_id and bounded.contributor_id = peers.contributor_id
        and peers.label_method = 'weighted_by_peers'
left join {{ ref('int_crowdcast__vote_weights') }} as experts
    on
        bounded.job_id = experts.job_id and bounded.contributor_id = experts.contributor_id
        and experts.label_method = 'weighted_by_experts' and experts.fold = 0
