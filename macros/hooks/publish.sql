{# On its own, crowdcast publishes apart from where dbt builds. Inside another project it does not. #}
{% macro owns_results() %}
    {{ return(project_name == 'crowdcast') }}
{% endmacro %}


{# A retry lists nothing as selected. #}
{% macro is_building() %}
    {% set has_ours = not selected_resources or '.crowdcast.' in selected_resources | join(' ') %}
    {{ return(execute and flags.WHICH in ('build', 'run') and has_ours) }}
{% endmacro %}


{# Stop early, with one message, on whatever would otherwise fail many models late. #}
{% macro begin_run() %}
    {% if crowdcast.is_building() %}
        {% do crowdcast.call_plugin(
            'begin_run',
            nodes=graph.nodes.values(),
            settings=crowdcast.settings(),
            given_vars=invocation_args_dict.vars or {},
            is_root=crowdcast.owns_results(),
            now=run_started_at
        ) %}
        {% if not crowdcast.on_duckdb() %}{% do crowdcast.name_what_spark_skips() %}{% endif %}
    {% endif %}
{% endmacro %}


{% macro finish_run(results) %}
    {% if crowdcast.is_building() %}
        {% set saw_all_rows = not (flags.EMPTY or invocation_args_dict.sample) %}
        {% for notice in crowdcast.call_plugin('finish_run', results=results, saw_all_rows=saw_all_rows) %}
            {% do log(notice, info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
