{# Stop early, with one message, on whatever would otherwise fail many models late. #}
{% macro begin_build() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% do crowdcast.require_plugin() %}
        {% if not crowdcast.on_duckdb() %}{% do crowdcast.name_what_spark_skips() %}{% endif %}
        {% set known = crowdcast.settings() | list + crowdcast.input_names() %}
        {% for name in invocation_args_dict.vars or {} if name.startswith('crowdcast_') and name[10:] not in known %}
            {% do exceptions.raise_compiler_error(
                'There is no var ' ~ name ~ '. After crowdcast_ comes one of: ' ~ known | sort | join(', ') ~ '.'
            ) %}
        {% endfor %}
        {% do crowdcast.call_plugin('check_choices', models=crowdcast.list_setting('models'), region=crowdcast.holiday_region()) %}
        {% if crowdcast.has_own_spark_schema() %}{% do crowdcast.refuse_to_replace_foreign_tables() %}{% endif %}
        {% if crowdcast.publishes() %}
            {% do crowdcast.call_plugin('configure', memory_gb=var('crowdcast_memory_gb') | int) %}
            {% do crowdcast.call_plugin(
                'open_results',
                path=var('crowdcast_db'),
                mart_names=crowdcast.marts() | map(attribute='alias') | list
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
