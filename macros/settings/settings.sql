{# The vars, checked and read by crowdcast/settings.py. While dbt only parses, there are none. #}
{% macro settings() %}
    {{ return(crowdcast.call_plugin('read_settings', var=var, now=run_started_at) if execute else {}) }}
{% endmacro %}


{% macro chosen_literals(name) %}
    {% set literals = [] %}
    {% for item in crowdcast.settings()[name] %}
        {% do literals.append(crowdcast.text_literal(item)) %}
    {% endfor %}
    {{ return(literals) }}
{% endmacro %}


{# A list setting in SQL, to follow `in`. #}
{% macro chosen(name) -%}
    ({{ crowdcast.chosen_literals(name) | join(', ') }})
{%- endmacro %}


{# The as-of time that the user asked for, or null. #}
{% macro given_as_of() -%}
    {{ crowdcast.time_literal(crowdcast.settings().as_of) }}
{%- endmacro %}


{# A status or an undated submission says what is true today, so a build that looks back an hour or more ignores it. #}
{% macro is_known_today(condition) -%}
    {%- set as_of = crowdcast.settings().as_of or run_started_at -%}
    {{ '(' ~ condition ~ ')' if not execute or run_started_at.timestamp() - as_of.timestamp() < 3600 else 'false' }}
{%- endmacro %}
