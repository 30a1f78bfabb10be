{{ config(alias='contributor_replacement', enabled=crowdcast.has_labels()) }}

{%- set fewest_rounds = var('crowdcast_replacement_min_rounds') | int -%}
{%- set stated = var('crowdcast_replacement_percent') | int -%}

with decayed as (

    select
        *,
        cast(1e9 * power(
            0.5e0,
            (count(*) over (partition by job_id, contributor_id) - round_number)
            / {{ var('crowdcast_replacement_half_life') | int }}
        ) as bigint) as weight
    from {{ ref('int_crowdcast__rounds') }}

),

careers as (

    select
        job_id,
        contributor_id,
        count(*) as n_rounds,
        avg(agreed) as agreement,
        sum(weight * agreed) / sum(weight) as recent_agreement
    from decayed
    group by job_id, contributor_id

),

with_thresholds as (

    select
        careers.*,
        {{ stated ~ ' / 100' if stated else 'replay.threshold' }} as threshold
    from careers
    left join {{ ref('crowdcast__replacement_replay') }} as replay
        on careers.job_id = replay.job_id and replay.is_recommended

)

select
    verdicts.job_id,
    verdicts.contributor_id,
    coalesce(with_thresholds.n_rounds, 0) as n_rounds,
    with_thresholds.agreement,
    with_thresholds.recent_agreement,
    with_thresholds.threshold,
    verdicts.verdict = 'unreliable' as should_replace,
    coalesce(
        with_thresholds.n_rounds >= {{ fewest_rounds }}
        and with_thresholds.recent_agreement < with_thresholds.threshold,
        false
    ) as should_replace_on_recent_work,
    verdicts.reason
from {{ ref('int_crowdcast__verdicts') }} as verdicts
left join with_thresholds
    on verdicts.job_id = with_thresholds.job_id and verdicts.contributor_id = with_thresholds.contributor_id
