{{ config(enabled=crowdcast.has_log(), materialized='view') }}

{%- set start, end = 'windows.start_hour - blocks.first_hour', 'windows.cutoff_hour - blocks.first_hour' %}

select
    windows.*,
    {% for name in ['hours', 'tasks', 'contributors', 'new_contributors'] -%}
        {{ crowdcast.slice('blocks.' ~ name, start, end) }} as {{ name }},
    {% endfor -%}
    -- SARIMAX's regressors lag a day, so they are known for a day past the cutoff.
    {% for name in ['contributors', 'tokens', 'tasks'] -%}
        {{ crowdcast.slice(crowdcast.with_zeros_before('blocks.' ~ name, 24), start, end ~ ' + 24') }}
            as lagged_{{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('int_crowdcast__windows') }} as windows
left join {{ ref('int_crowdcast__series_blocks') }} as blocks
    on
        windows.job_id = blocks.job_id
        and floor(windows.cutoff_hour / {{ var('crowdcast_history_hours') | int }}) = blocks.block_number
