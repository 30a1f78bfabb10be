{{ config(enabled=crowdcast.has_contests(), pre_hook=crowdcast.loading_hook('participations')) }}

select
    row_fault,
    challenge_id,
    contributor_id,
    registered_at,
    submitted_at,
    submitted,
    score,
    placement,
    won,
    {{ crowdcast.unread_values([
        'registered_at', 'submitted_at', 'submitted', 'score', 'placement', 'won'
    ]) }} as unread_values
from {{ crowdcast.input_table('participations') }}
