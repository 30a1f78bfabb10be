{{ config(enabled=crowdcast.has_contests()) }}

with latest as (

    select
        coalesce(
            {{ crowdcast.given_as_of() }},
            max(last_dated_at),
            max(registered_at),
            {{ crowdcast.time_literal(run_started_at) }}
        ) as as_of
    from {{ ref('core_crowdcast__registrations') }}

),

backtest_days as (

    {% if crowdcast.settings().contest_cutoffs -%}
        select unnest([
            {%- for moment in crowdcast.settings().contest_cutoffs %}{{ crowdcast.time_literal(moment) }}, {% endfor -%}
        ]) as cutoff_at
    {%- else -%}
        select
            timezone(
                {{ crowdcast.text_literal(crowdcast.settings().timezone) }},
                date_trunc('day', {{ crowdcast.local_time('as_of') }})
                - to_days(unnest(generate_series(7, 70, 7)))
            ) as cutoff_at
        from latest
    {%- endif %}

),

-- Training days are every other midnight, whatever the cutoffs, so no cutoff affects another.
training_days as (

    select distinct {{ crowdcast.from_seconds('day_number * 86400') }} as cutoff_at
    from (
        select
            unnest(generate_series(
                cast(floor({{ crowdcast.seconds('challenges.registration_start_at') }} / 86400) as bigint),
                cast(floor({{ crowdcast.seconds('challenges.submission_end_at') }} / 86400) as bigint)
            )) as day_number
        from {{ ref('core_crowdcast__challenges') }} as challenges
        cross join latest
        where challenges.rejection is null and challenges.submission_end_at <= latest.as_of
    ) as numbered
    where day_number % 2 = 0

),

-- The live cutoff is just after the as-of time, so that what happened at that time is known.
purposes as (

    select
        as_of + interval 1 microsecond as cutoff_at,
        'live' as purpose
    from latest

    union all

    select
        cutoff_at,
        'backtest' as purpose
    from backtest_days

    union all

    select
        cutoff_at,
        'training' as purpose
    from training_days

)

select
    purposes.cutoff_at,
    latest.as_of,
    bool_or(purposes.purpose = 'live') as is_live,
    bool_or(purposes.purpose = 'backtest') as is_backtest,
    bool_or(purposes.purpose = 'training') as is_training
from purposes
cross join latest
where purposes.purpose = 'live' or purposes.cutoff_at <= latest.as_of
group by purposes.cutoff_at, latest.as_of
