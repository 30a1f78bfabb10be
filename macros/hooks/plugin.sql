{# Run a method of crowdcast's Python side. #}
{% macro call_plugin(action) %}
    {% do adapter.dispatch('call_plugin', 'crowdcast')(action, kwargs) %}
{% endmacro %}

{% macro default__call_plugin(action, arguments) %}
    {# dbt-duckdb's one door from Jinja to a plugin is `store`. #}
    {% do adapter.store_relation('crowdcast', none, [], '', '', dict(action=action, **arguments)) %}
{% endmacro %}

{% macro spark__call_plugin(action, arguments) %}
    {% do adapter[action](**arguments) %}
{% endmacro %}


{% macro require_plugin() %}
    {% set is_registered = target.type == 'crowdcast_spark' or crowdcast.on_duckdb() and run_query(
        "select 1 from duckdb_functions() where function_name = 'crowdcast_run_model'"
    ).rows %}
    {% if not is_registered %}
        {% do exceptions.raise_compiler_error(
            "crowdcast's functions are not registered. Install its Python package beside dbt, and put this in "
            ~ "your target in profiles.yml:\n\n"
            ~ ("plugins:\n  - module: crowdcast.plugin" if crowdcast.on_duckdb() else "type: crowdcast_spark")
        ) %}
    {% endif %}
{% endmacro %}
