{# Inside another project the database is theirs, and nothing is published. #}
{% macro publishes() %}
    {{ return(project_name == 'crowdcast' and flags.WHICH in ('build', 'run') and not flags.EMPTY) }}
{% endmacro %}


{% macro marts() %}
    {% set marts = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and node.fqn[:2] == ['crowdcast', 'marts'] %}
        {% do marts.append(node) %}
    {% endfor %}
    {{ return(marts) }}
{% endmacro %}


{# Copy the marts to the results file, if nothing failed. #}
{% macro publish(results) %}
    {% if execute and crowdcast.publishes() %}
        {% if not results or results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
            {% do crowdcast.call_plugin('close_results') %}
            {{ return('') }}
        {% endif %}
        {% set marts = [] %}
        {% for node in crowdcast.marts() %}
            {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
            {% set columns = {} %}
            {% for name, column in node.columns.items() %}
                {% do columns.update({name: column.description}) %}
            {% endfor %}
            {% do marts.append({
                'name': node.alias,
                'relation': relation | string if relation else none,
                'description': node.description,
                'column_descriptions': columns,
            }) %}
        {% endfor %}
        {% do crowdcast.call_plugin('publish', marts=marts) %}
    {% endif %}
{% endmacro %}
