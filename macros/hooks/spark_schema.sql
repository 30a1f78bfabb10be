{# On its own, crowdcast shares a Spark schema with its user. It knows its marts by a property. #}
{% macro has_own_spark_schema() %}
    {{ return(project_name == 'crowdcast' and not crowdcast.on_duckdb() and flags.WHICH in ('build', 'run')) }}
{% endmacro %}


{% macro tables_in_schema() %}
    {% set tables = {} %}
    {% for row in run_query('show table extended in ' ~ target.schema ~ " like '*'") if not row.isTemporary %}
        {% set has_our_prefix = row.tableName.startswith(('stg_crowdcast__', 'int_crowdcast__', 'crowdcast_input_')) %}
        {% do tables.update({row.tableName: has_our_prefix or 'made_by=crowdcast' in row.information}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro our_table_names() %}
    {{ return(graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | map(attribute='alias') | list) }}
{% endmacro %}


{% macro refuse_to_replace_foreign_tables() %}
    {% set names = crowdcast.our_table_names() %}
    {% for name, is_ours in crowdcast.tables_in_schema().items() if name in names and not is_ours %}
        {% do exceptions.raise_compiler_error(
            'The schema ' ~ target.schema ~ ' has a table that crowdcast did not make and would replace: '
            ~ name ~ '. Build in another schema with --schema (CROWDCAST_SPARK_SCHEMA).'
        ) %}
    {% endfor %}
{% endmacro %}


{# Those whose input is no longer given. The history cannot be rebuilt, so it outlives its input. #}
{% macro drop_outdated_tables() %}
    {% set names = crowdcast.our_table_names() %}
    {% set kept = names + names | map('replace', 'stg_crowdcast__', 'crowdcast_input_') | list + ['forecast_history'] %}
    {% for name, is_ours in crowdcast.tables_in_schema().items() if is_ours and name not in kept %}
        {% do adapter.drop_relation(adapter.get_relation(none, target.schema, name)) %}
    {% endfor %}
{% endmacro %}
