{{ config(alias='participation_backtests', enabled=crowdcast.has_contests(), tags='backtest') }}

-- Each fit holds its training rows in memory, so this one waits for the live one.
-- depends_on: {{ ref('int_crowdcast__live_chances') }}
-- depends_on: {{ ref('int_crowdcast__contest_features') }}

with chances as (

    {% for model in crowdcast.settings().contest_models -%}
        {{ crowdcast.contest_chances(ref('int_crowdcast__contest_features'), model, 'is_backtest') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

outcomes as (

    select
        registrations.challenge_id,
        registrations.contributor_id,
        case
            when registrations.submission_end_at <= live.as_of then registrations.submitted_at is not null
        end as submitted,
        registrations.won
    from {{ ref('core_crowdcast__registrations') }} as registrations
    inner join {{ ref('core_crowdcast__contest_days') }} as live on live.is_live

)

select
    chances.challenge_id,
    chances.contributor_id,
    chances.cutoff_at,
    chances.model,
    chances.p_winner,
    chances.p_submitter,
    chances.p_quitter,
    chances.status,
    case
        when not outcomes.submitted then 'quitter'
        when outcomes.submitted and outcomes.won then 'winner'
        when outcomes.submitted and not outcomes.won then 'submitter'
    end as actual,
    outcomes.submitted
from chances
inner join outcomes
    on chances.challenge_id = outcomes.challenge_id and chances.contributor_id = outcomes.contributor_id
