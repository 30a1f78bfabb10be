{#
    After `select`: share its rows out before a costly function reads them. Spark sizes its tasks
    by bytes, and would give all the fits to one. On DuckDB the functions use every core themselves.
#}
{% macro spread() -%}
    {{ adapter.dispatch('spread', 'crowdcast')() }}
{%- endmacro %}

{% macro default__spread() %}{% endmacro %}

{% macro spark__spread() -%}
    /*+ repartition({{ run_query('set spark.sql.shuffle.partitions').rows[0][1] if execute }}) */
{%- endmacro %}
