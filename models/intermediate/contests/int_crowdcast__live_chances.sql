{{ config(enabled=crowdcast.has_contests()) }}

{{ crowdcast.contest_chances(
    ref('int_crowdcast__contest_features'),
    'auto',
    'is_live and not ' ~ crowdcast.is_known_today('is_cancelled')
) }}
