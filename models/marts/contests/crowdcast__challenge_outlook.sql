{{ config(alias='challenge_outlook', enabled=crowdcast.has_contests()) }}

with open_challenges as (

    select
        challenges.*,
        {{ crowdcast.days_between('challenges.registration_start_at', 'live.as_of') }} as days_open,
        {{ crowdcast.days_between('live.as_of', 'challenges.submission_end_at') }} as days_left,
        (
            select count(*) from {{ ref('core_crowdcast__registrations') }} as registrations
            where
                registrations.challenge_id = challenges.challenge_id
                and (
                    registrations.submitted_at <= live.as_of
                    or {{ crowdcast.is_known_today('registrations.is_undated_submission') }}
                )
        ) as n_submissions
    from {{ ref('core_crowdcast__challenges') }} as challenges
    inner join {{ ref('core_crowdcast__contest_days') }} as live on live.is_live
    where
        challenges.rejection is null and not {{ crowdcast.is_known_today('challenges.is_cancelled') }}
        and challenges.registration_start_at <= live.as_of and challenges.submission_end_at > live.as_of

),

fields as (

    select
        challenge_id,
        count(*) as n_registered,
        round(sum(1 - p_quitter), 6) as expected,
        round(product(p_quitter), 6) as p_all_quit,
        list(contributor_id order by p_quitter asc, contributor_id asc)[:3] as likeliest_finishers
    from {{ ref('crowdcast__participation_predictions') }}
    group by challenge_id

),

outlook as (

    select
        open_challenges.challenge_id,
        open_challenges.title,
        open_challenges.submission_end_at,
        open_challenges.days_open,
        open_challenges.days_left,
        coalesce(fields.n_registered, 0) as n_open_registrations,
        open_challenges.n_submissions,
        open_challenges.n_submissions + coalesce(fields.expected, 0) as expected_submissions,
        case when open_challenges.n_submissions > 0 then 0 else coalesce(fields.p_all_quit, 1) end
            as p_no_submission,
        fields.likeliest_finishers
    from open_challenges
    left join fields on open_challenges.challenge_id = fields.challenge_id

)

-- No alert is raised in a challenge's first days, when most people have yet to register.
select
    * exclude (days_open),
    case
        when p_no_submission >= 0.5 and days_left >= 1 and days_open >= least(2, days_left)
            then concat(
                'Among those registered so far, the chance of no submission in the ',
                {{ crowdcast.shown('days_left', 1) }}, ' days left is ',
                {{ crowdcast.shown_chance('p_no_submission') }},
                '. Invite more people, raise the prize or allow more time.'
            )
    end as alert
from outlook
