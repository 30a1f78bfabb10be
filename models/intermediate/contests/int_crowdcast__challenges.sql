{{ config(enabled=crowdcast.has_contests()) }}

with numbered as (

    select
        *,
        row_number() over (
            partition by challenge_id, row_fault
            order by
                submission_end_at desc nulls last, registration_start_at asc, status asc, prize asc,
                title asc, description asc, technologies asc, platforms asc, challenge_type asc
        ) as copy_number
    from {{ ref('stg_crowdcast__challenges') }}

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
    case
        when row_fault is not null then 'malformed_row'
        when challenge_id is null then 'missing_challenge_id'
        when copy_number > 1 then 'duplicate'
        when registration_start_at is null or submission_end_at is null then 'missing_time'
        when submission_end_at < registration_start_at then 'ends_before_it_starts'
    end as rejection
from numbered
