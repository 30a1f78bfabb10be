{{ config(enabled=crowdcast.has_contests()) }}

with joined as (

    select
        given.* exclude (submitted),
        challenges.registration_start_at,
        challenges.submission_end_at,
        challenges.challenge_type,
        challenges.prize,
        coalesce(given.submitted = 1 or given.won = 1, false) or given.submitted_at is not null
        or (given.submitted is null and coalesce(given.score, given.placement) is not null) as submitted
    from {{ ref('stg_crowdcast__participations') }} as given
    left join {{ ref('int_crowdcast__challenges') }} as challenges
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
    least(coalesce(registered_at, registration_start_at), submission_end_at) as registered_at,
    case when submitted then least(submitted_at, submission_end_at) end as submitted_at,
    greatest(
        case when registered_at <= submission_end_at then registered_at end,
        case when submitted_at <= submission_end_at then submitted_at end
    ) as last_dated_at,
    case when submitted then score end as score,
    submitted and coalesce(won = 1, placement = 1) as won,
    case
        when row_fault is not null then 'malformed_row'
        when contributor_id is null then 'missing_contributor_id'
        when submission_end_at is null then 'unknown_challenge'
        when row_number() over (
            partition by challenge_id, contributor_id, row_fault
            order by submitted desc, won desc nulls last, submitted_at asc, registered_at asc, score desc
        ) > 1 then 'duplicate'
    end as rejection
from joined
