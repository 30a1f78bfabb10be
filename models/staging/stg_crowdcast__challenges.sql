{{ config(enabled=crowdcast.has_contests(), pre_hook=crowdcast.loading_hook('challenges')) }}

select
    row_fault,
    challenge_id,
    registration_start_at,
    registration_end_at,
    submission_end_at,
    title,
    description,
    challenge_type,
    technologies,
    platforms,
    prize,
    status,
    {{ crowdcast.unread_values(['registration_end_at', 'prize']) }} as unread_values
from {{ crowdcast.input_table('challenges') }}
