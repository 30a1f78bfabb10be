{{ config(enabled=crowdcast.has_contests()) }}

-- A wrong date on a submission must not undo its registration, which earlier days knew of.
with given as (

    select
        * exclude (registered_at, submitted_at, unread_values),
        case when registered_at >= {{ crowdcast.earliest_time() }} then registered_at end as registered_at,
        submitted_at between {{ crowdcast.earliest_time() }} and {{ crowdcast.latest_time() }} as is_dated,
        case when is_dated then submitted_at end as submitted_at,
        coalesce(submitted_at >= {{ crowdcast.earliest_time() }}, false) as claims_a_time,
        nullif(concat_ws(
            '; ', unread_values, case when not is_dated then 'submitted_at: ' || submitted_at end
        ), '') as unread_values
    from {{ ref('stg_crowdcast__participations') }}

),

joined as (

    select
        given.* exclude (submitted),
        challenges.registration_start_at,
        challenges.submission_end_at,
        challenges.challenge_type,
        challenges.prize,
        coalesce(given.submitted = 1 or given.won = 1, false)
        or coalesce(given.submitted_at <= challenges.submission_end_at, false)
        or (given.submitted is null and given.claims_a_time)
        or (given.submitted is null and coalesce(given.score, given.placement) is not null) as submitted,
        case
            when given.row_fault is not null then 'malformed_row'
            when given.contributor_id is null then 'missing_contributor_id'
            when challenges.challenge_id is null then 'unknown_challenge'
            when given.registered_at > {{ crowdcast.latest_time() }} then 'future_time'
        end as fault
    from given
    left join {{ ref('core_crowdcast__challenges') }} as challenges
        on given.challenge_id = challenges.challenge_id and challenges.rejection is null

)

-- An undated registration counts from the start, and an undated submission from the deadline,
-- which is when it is sure to be known.
select
    challenge_id,
    contributor_id,
    challenge_type,
    prize,
    submission_end_at,
    least(submission_end_at, coalesce(
        min(registered_at) over (partition by challenge_id, contributor_id, fault), registration_start_at
    )) as registered_at,
    case when submitted then least(submitted_at, submission_end_at) end as submitted_at,
    submitted and submitted_at is null as is_undated_submission,
    greatest(
        case when registered_at <= submission_end_at then registered_at end,
        case when submitted_at <= submission_end_at then submitted_at end
    ) as last_dated_at,
    case when submitted then score end as score,
    submitted and coalesce(won = 1, placement = 1) as won,
    unread_values,
    coalesce(fault, case
        when row_number() over (
            partition by challenge_id, contributor_id, fault
            order by submitted desc, won desc nulls last, submitted_at asc, registered_at asc, score desc
        ) > 1 then 'duplicate'
    end) as rejection
from joined
