{{ config(enabled=crowdcast.has_contests()) }}

{{ crowdcast.contest_features(var('crowdcast_contest_days') | int) }}
