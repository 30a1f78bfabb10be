{# Run one of the actions in crowdcast/plugin/actions.py, and return its reply. #}
{% macro call_plugin(action) %}
    {{ return(adapter.dispatch('call_plugin', 'crowdcast')(action, kwargs)) }}
{% endmacro %}

{% macro default__call_plugin(action, arguments) %}
    {% if 'crowdcast.plugin' not in (target.plugins or []) | map(attribute='module') %}
        {% do crowdcast.ask_for_plugin('plugins:\n  - module: crowdcast.plugin') %}
    {% endif %}
    {# dbt-duckdb starts its plugins at the first query, which is usually the one that fills dbt's cache. #}
    {% if not invocation_args_dict.populate_cache %}{% do run_query('select 1') %}{% endif %}
    {% set call = {'action': action, 'arguments': arguments} %}
    {% do adapter.store_relation('crowdcast', none, [], '', '', call) %}
    {{ return(call.reply) }}
{% endmacro %}

{% macro spark__call_plugin(action, arguments) %}
    {% if target.type != 'crowdcast_spark' %}
        {% do crowdcast.ask_for_plugin('type: crowdcast_spark') %}
    {% endif %}
    {{ return(adapter.call_crowdcast(action, arguments)) }}
{% endmacro %}


{% macro ask_for_plugin(lines) %}
    {% do exceptions.raise_compiler_error(
        "crowdcast's functions are not registered. Install its Python package beside dbt, and put this in "
        ~ "your target in profiles.yml:\n\n" ~ lines
    ) %}
{% endmacro %}
