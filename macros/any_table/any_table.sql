{# Each is a whole select. They take the options of the DuckDB table macros that they call. #}

{% macro forecast(relation, time_column, value_column) -%}
    {{ crowdcast.call_table_macro('forecast', relation, time_column, value_column, kwargs) }}
{%- endmacro %}


{% macro backtest(relation, time_column, value_column) -%}
    {{ crowdcast.call_table_macro('backtest', relation, time_column, value_column, kwargs) }}
{%- endmacro %}


{% macro evaluate(relation, time_column, value_column) -%}
    {{ crowdcast.call_table_macro('evaluate', relation, time_column, value_column, kwargs) }}
{%- endmacro %}


{% macro decompose(relation, time_column, value_column) -%}
    {{ crowdcast.call_table_macro('decompose', relation, time_column, value_column, kwargs) }}
{%- endmacro %}


{% macro anomalies(relation, time_column, value_column) -%}
    {{ crowdcast.call_table_macro('anomalies', relation, time_column, value_column, kwargs) }}
{%- endmacro %}


{% macro call_table_macro(name, relation, time_column, value_column, options) -%}
    {%- if not crowdcast.on_duckdb() %}
        {% do exceptions.raise_compiler_error('crowdcast.' ~ name ~ ' needs DuckDB. On Spark, call the function crowdcast_forecast.') %}
    {%- endif %}
    {#- Made only on request, as each connection needs its own. -#}
    {%- if execute %}{% do run_query(crowdcast.table_macro_definitions()) %}{% endif -%}
    with crowdcast_given as (select * from {{ relation }})

    select * from crowdcast_{{ name }}_table(
        'crowdcast_given',
        {{ crowdcast.text_literal(time_column) }},
        {{ crowdcast.text_literal(value_column) }}
        {%- for option, value in options.items() if value is not none %},
        {{ option }} := {% if option in ('group_by', 'regressors') -%}
            [{% for column in ([value] if value is string else value) %}{{ crowdcast.text_literal(column) }}, {% endfor %}]
        {%- else -%}
            {{ value if value is number else crowdcast.text_literal(value) }}
        {%- endif %}
        {%- endfor %}
    )
{%- endmacro %}


{% macro table_macro_definitions() %}
    {{ return(run_query('select crowdcast_table_macros()').rows[0][0]) }}
{% endmacro %}
