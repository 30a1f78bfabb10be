{# Inside another project, and on Spark, the database is the user's and nothing is published. #}
{% macro owns_results() %}
    {{ return(project_name == 'crowdcast' and crowdcast.on_duckdb()) }}
{% endmacro %}


{% macro publishes() %}
    {{ return(crowdcast.owns_results() and flags.WHICH in ('build', 'run') and not flags.EMPTY) }}
{% endmacro %}


{% macro marts() %}
    {% set marts = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.fqn[:2] == ['crowdcast', 'marts'] %}
        {% do marts.append(node) %}
    {% endfor %}
    {{ return(marts) }}
{% endmacro %}


{# A table in the last published results, or none. #}
{% macro published_table(name) %}
    {% if execute and crowdcast.publishes() %}
        {% set found = run_query(
            "select 1 from duckdb_tables() where database_name = 'crowdcast_published' "
            ~ "and schema_name = 'main' and table_name = " ~ crowdcast.text_literal(name)
        ) %}
        {{ return('crowdcast_published.main.' ~ name if found.rows else none) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro published_inputs() %}
    {% set build_info = crowdcast.published_table('build_info') %}
    {{ return(run_query('select inputs from ' ~ build_info).rows[0][0] if build_info else none) }}
{% endmacro %}


{# Copy the marts to the results file, if nothing failed. An alert is news, not a failure. #}
{% macro publish(results) %}
    {% set failed = results
        | selectattr('status', 'in', ['error', 'fail', 'skipped'])
        | rejectattr('node.name', 'equalto', 'crowdcast_no_job_alerts') | list %}
    {% if execute and crowdcast.has_own_spark_schema() and results and not failed %}
        {% do crowdcast.drop_outdated_tables() %}
    {% elif execute and crowdcast.publishes() %}
        {% if failed or not results %}
            {% do crowdcast.call_plugin('close_results') %}
            {{ return('') }}
        {% endif %}
        {% set marts = [] %}
        {% set built = results | map(attribute='node.unique_id') | list %}
        {% set has_other_inputs = crowdcast.published_inputs() != tojson(crowdcast.inputs()) %}
        {# A slow analysis stays until it is next asked for, unless it describes other inputs. #}
        {% for node in crowdcast.marts() if node.unique_id in built or not (has_other_inputs and 'on_request' in node.tags) %}
            {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
            {% set append_by = node.config.meta.get('append_by', []) %}
            {% if (append_by or 'on_request' in node.tags) and node.unique_id not in built %}
                {% set relation = none %}  {# left by a build that may have had other results #}
            {% endif %}
            {% set columns = {} %}
            {% for name, column in node.columns.items() %}
                {% do columns.update({name: column.description}) %}
            {% endfor %}
            {% do marts.append({
                'name': node.alias,
                'relation': relation | string if relation else none,
                'append_by': append_by,
                'description': node.description,
                'column_descriptions': columns,
            }) %}
        {% endfor %}
        {% do crowdcast.call_plugin('publish', marts=marts) %}
    {% endif %}
{% endmacro %}
