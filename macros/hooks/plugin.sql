{# Run a method of crowdcast.plugin.Plugin. dbt-duckdb's one door from Jinja to a plugin is `store`. #}
{% macro call_plugin(action) %}
    {% do adapter.store_relation('crowdcast', none, [], '', '', dict(action=action, **kwargs)) %}
{% endmacro %}


{% macro require_plugin() %}
    {% set found = run_query("select 1 from duckdb_functions() where function_name = 'crowdcast_run_model'") %}
    {% if not found.rows %}
        {% do exceptions.raise_compiler_error(
            "crowdcast's functions are not registered. Install its Python package beside dbt, and add "
            ~ "this to your target in profiles.yml:\n\nplugins:\n  - module: crowdcast.plugin"
        ) %}
    {% endif %}
{% endmacro %}
