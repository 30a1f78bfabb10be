{{ config(enabled=crowdcast.has_contests()) }}

with screened as (

    select
        *,
        case
            when row_fault is not null then 'malformed_row'
            when challenge_id is null then 'missing_challenge_id'
            when registration_start_at is null or submission_end_at is null then 'missing_time'
            when registration_start_at < {{ crowdcast.earliest_time() }} then 'impossible_time'
            when submission_end_at < registration_start_at then 'ends_before_it_starts'
            when submission_end_at > {{ crowdcast.latest_time() }} + interval 10 years then 'future_time'
        end as fault
    from {{ ref('stg_crowdcast__challenges') }}

),

numbered as (

    select
        *,
        row_number() over (
            partition by challenge_id, fault
            order by
                submission_end_at desc nulls last, registration_start_at asc, status asc, prize asc,
                title asc, description asc, technologies asc, platforms asc, challenge_type asc
        ) as copy_number
    from screened

)

select
    challenge_id,
    registration_start_at,
    coalesce(registration_end_at, submission_end_at) as registration_end_at,
    submission_end_at,
    title,
    description,
    coalesce(challenge_type, '') as challenge_type,
    {% for column in ['technologies', 'platforms'] -%}
        {{ crowdcast.entries(column) }} as {{ column }},
    {% endfor -%}
    greatest(coalesce(prize, 0), 0) as prize,
    coalesce(lower(status) like '%cancel%', false) as is_cancelled,
    -- One that was cancelled for want of good submissions still shows who quit.
    coalesce(lower(status) like '%cancel%' and not regexp_matches(lower(status), 'submi|fail'), false)
        as is_withdrawn,
    unread_values,
    coalesce(fault, case when copy_number > 1 then 'duplicate' end) as rejection
from numbered
