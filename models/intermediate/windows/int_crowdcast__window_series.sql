{{ config(enabled=crowdcast.has_log(), materialized='view') }}

{%- set start, end = 'windows.start_hour - blocks.first_hour', 'windows.end_hour - blocks.first_hour' %}

select
    windows.*,
    {{ crowdcast.slice('blocks.hours', start, end) }} as hours,
    {{ crowdcast.slice('blocks.tasks', start, end) }} as tasks,
    {{ crowdcast.slice('blocks.contributors', start, end) }} as contributors,
    {{ crowdcast.slice('blocks.new_contributors', start, end) }} as new_contributors,
    -- SARIMAX's regressors lag a day, so they are known for a day past the cutoff.
    {{ crowdcast.slice(crowdcast.with_zeros_before('blocks.contributors', 24), start, end ~ ' + 24') }}
        as lagged_contributors,
    {{ crowdcast.slice(crowdcast.with_zeros_before('blocks.tokens', 24), start, end ~ ' + 24') }}
        as lagged_tokens,
    {{ crowdcast.slice(crowdcast.with_zeros_before('blocks.tasks', 24), start, end ~ ' + 24') }}
        as lagged_tasks
from {{ ref('int_crowdcast__windows') }} as windows
left join {{ ref('int_crowdcast__series_blocks') }} as blocks
    on
        windows.job_id = blocks.job_id
        and floor(windows.end_hour / {{ var('crowdcast_history_hours') | int }}) = blocks.block_number
