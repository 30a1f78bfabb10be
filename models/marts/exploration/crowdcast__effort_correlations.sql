{{ config(alias='effort_correlations', enabled=crowdcast.has_log() and crowdcast.on_duckdb()) }}

{%- set pairs = [
    ('effort_hours', 'n_tokens'),
    ('effort_hours', 'n_tasks'),
    ('effort_hours', 'n_entities'),
    ('effort_hours', 'length_hours'),
    ('tokens_per_minute', 'n_entities'),
] -%}

with jobs as (

    select
        *,
        {{ crowdcast.hours_between('first_task_at', 'last_task_at') }} as length_hours
    from {{ ref('crowdcast__jobs') }}
    where status in ('finished', 'inactive')

)

{% for measure, factor in pairs -%}
    select
        '{{ measure }}' as measure,
        '{{ factor }}' as factor,
        {{ crowdcast.correlation(measure, factor) }}
    from jobs
    {{ 'union all' if not loop.last }}
{% endfor %}
