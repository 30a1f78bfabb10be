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
    *,
    coalesce(n_rounds >= {{ fewest_rounds }} and agreement < threshold, false) as should_replace,
    coalesce(n_rounds >= {{ fewest_rounds }} and recent_agreement < threshold, false)
        as should_replace_on_recent_work
from with_thresholds
