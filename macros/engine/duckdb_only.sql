{% macro on_duckdb() %}
    {{ return(target.type == 'duckdb') }}
{% endmacro %}


{% macro name_what_spark_skips() %}
    {% set inputs = [] %}
    {% for name in ['events', 'challenges', 'participations'] if var.has_var('crowdcast_' ~ name) %}
        {% do inputs.append(name) %}
    {% endfor %}
    {% do log(
        'Exploration, task fingerprints, contests and the slow analyses need DuckDB, and are skipped on Spark.'
        ~ (' So these inputs are not read: ' ~ inputs | join(', ') ~ '.' if inputs else ''),
        info=true
    ) %}
{% endmacro %}
