{% macro on_duckdb() %}
    {{ return(target.type == 'duckdb') }}
{% endmacro %}


{% macro name_what_spark_skips() %}
    {% set inputs = crowdcast.inputs() | select('in', ['events', 'challenges', 'participations']) | list %}
    {% do log(
        'Exploration, task fingerprints, contests and the slow analyses need DuckDB, and are skipped on Spark.'
        ~ (' So these inputs are not read: ' ~ inputs | join(', ') ~ '.' if inputs else ''),
        info=true
    ) %}
{% endmacro %}
