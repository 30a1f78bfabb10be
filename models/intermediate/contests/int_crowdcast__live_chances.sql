{{ config(enabled=crowdcast.has_contests()) }}

{#- A status says what is true today, so a build that looks back ignores it. #}
{%- set is_today = not var('crowdcast_as_of') or var('crowdcast_as_of') | lower == 'now' -%}

{{ crowdcast.contest_chances(
    ref('int_crowdcast__contest_features'), 'auto', 'is_live and not is_cancelled' if is_today else 'is_live'
) }}
