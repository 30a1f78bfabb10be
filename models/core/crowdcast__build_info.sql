{{ config(alias='build_info') }}

{#- This model is always on, so that a build with no input fails here instead of doing nothing. #}
{%- set subjects = crowdcast.inputs() | reject('in', ['jobs', 'calendar', 'plans', 'gold']) | list %}
{%- if execute and flags.WHICH in ('build', 'run') and not subjects %}
{{ exceptions.raise_compiler_error(
    'No input was given. Pass --tasks FILE to `crowdcast build`, or set the var crowdcast_tasks. '
    ~ 'Labels alone, with --labels, also do. `crowdcast demo` builds a simulated crowd.'
) }}
{%- endif %}

{%- if execute and subjects and not (crowdcast.on_duckdb() or 'tasks' in subjects or 'labels' in subjects) %}
{{ exceptions.raise_compiler_error('Spark needs tasks or labels. Build events and contests on DuckDB.') }}
{%- endif %}

{%- if execute and ('challenges' in crowdcast.inputs()) != ('participations' in crowdcast.inputs()) %}
{{ exceptions.raise_compiler_error('Contests need both --challenges and --participations.') }}
{%- endif %}

with tasks as (

    {% if crowdcast.has_log() -%}
        select max(submitted_at) as last_task_at from {{ ref('crowdcast__tasks') }}
    {%- else -%}
        select {{ crowdcast.time_literal(none) }} as last_task_at
    {%- endif %}

)

select
    coalesce(
        {{ crowdcast.given_as_of() }},
        last_task_at,
        {% if crowdcast.has_contests() -%}
            (select max(contest_days.as_of) from {{ ref('core_crowdcast__contest_days') }} as contest_days),
        {% endif -%}
        {{ crowdcast.time_literal(run_started_at) }}
    ) as as_of,
    last_task_at,
    {{ crowdcast.time_literal(run_started_at) }} as built_at,
    {{ crowdcast.text_literal(tojson(crowdcast.inputs())) }} as inputs,
    {{ crowdcast.text_literal(crowdcast.settings().model_dump_json() if execute) }} as vars,
    '0.1.0' as version
from tasks
