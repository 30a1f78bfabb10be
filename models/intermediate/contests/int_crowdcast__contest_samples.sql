{{ config(enabled=crowdcast.has_contests()) }}

with challenges as (

    select * from {{ ref('core_crowdcast__challenges') }}
    where rejection is null

),

registrations as (

    select * from {{ ref('core_crowdcast__registrations') }}

),

contest_days as (

    select * from {{ ref('core_crowdcast__contest_days') }}

),

-- A very long challenge is trained on only in its first two months.
open_registrations as (

    select
        contest_days.cutoff_at,
        registrations.challenge_id,
        registrations.contributor_id,
        registrations.registered_at,
        true as is_registered,
        contest_days.is_live and not {{ crowdcast.is_known_today('registrations.is_undated_submission') }}
            as is_live,
        contest_days.is_backtest,
        contest_days.is_training and registrations.submission_end_at <= contest_days.as_of
        and {{ crowdcast.days_between('registrations.registered_at', 'contest_days.cutoff_at') }} < 60
            as is_training,
        registrations.submitted_at is not null as submitted,
        registrations.win_share
    from registrations
    inner join contest_days
        on
            registrations.registered_at < contest_days.cutoff_at
            and least(registrations.submitted_at, registrations.submission_end_at) >= contest_days.cutoff_at
    where registrations.submission_end_at > contest_days.cutoff_at

),

skills as (

    select
        registrations.contributor_id,
        registrations.challenge_type,
        contest_days.cutoff_at,
        list_distinct(flatten(list(challenges.technologies))) as technologies
    from registrations
    inner join challenges on registrations.challenge_id = challenges.challenge_id
    inner join contest_days on contest_days.is_live and registrations.submitted_at < contest_days.cutoff_at
    where
        {{ crowdcast.days_between('registrations.submitted_at', 'contest_days.cutoff_at') }}
        <= {{ var('crowdcast_contest_days') | int }}
    group by registrations.contributor_id, registrations.challenge_type, contest_days.cutoff_at

),

-- For each recent submitter, the 15 open challenges of their types that best match their skills,
-- as if they registered now.
suggestions as (

    select
        skills.cutoff_at,
        challenges.challenge_id,
        skills.contributor_id,
        skills.cutoff_at as registered_at,
        false as is_registered,
        true as is_live,
        false as is_backtest,
        false as is_training,
        null as submitted,
        null as win_share
    from skills
    inner join challenges on skills.challenge_type = challenges.challenge_type
    where
        challenges.registration_start_at < skills.cutoff_at
        and least(challenges.registration_end_at, challenges.submission_end_at) > skills.cutoff_at
        and not exists (
            select 1 from registrations
            where
                registrations.challenge_id = challenges.challenge_id
                and registrations.contributor_id = skills.contributor_id
                and registrations.registered_at < skills.cutoff_at
        )
    qualify row_number() over (
        partition by skills.contributor_id
        order by
            len(list_intersect(skills.technologies, challenges.technologies))
            / (len(challenges.technologies) + 1) desc,
            challenges.registration_start_at desc, challenges.challenge_id asc
    ) <= 15

),

samples as (

    select * from open_registrations
    where is_live or is_backtest or is_training
    union all
    select * from suggestions

)

select
    row_number() over (order by samples.cutoff_at, samples.challenge_id, samples.contributor_id)
        as sample_id,
    samples.*,
    samples.cutoff_at = min(case when samples.is_training then samples.cutoff_at end)
        over (partition by samples.challenge_id, samples.contributor_id) as is_first_training_day,
    challenges.registration_start_at,
    challenges.submission_end_at,
    challenges.challenge_type,
    challenges.technologies,
    challenges.prize,
    challenges.is_cancelled,
    challenges.is_withdrawn
from samples
inner join challenges on samples.challenge_id = challenges.challenge_id
