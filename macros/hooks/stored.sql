{# The config of a table that only ever gains rows. No build could make them again. #}
{% macro only_gains_rows(key) %}
    {{ return({
        'materialized': 'table' if crowdcast.owns_results() else 'incremental',
        'incremental_strategy': 'append',
        'on_schema_change': 'fail',
        'full_refresh': false,
        'meta': {'append_by': key},
    }) }}
{% endmacro %}


{# The rows of `candidates` whose key such a table lacks. Where dbt starts it anew, its published rows too. #}
{% macro add_to_stored(candidates) %}
    {%- set published = crowdcast.call_plugin('published_table', name=this.identifier) if execute %}
    {%- set stored = this if is_incremental() else published %}
    select * from {{ candidates }}
    {%- if stored %}
    where not exists (
        select 1 from {{ stored }} as held
        where {% for column in config.meta_get('append_by') -%}
            held.{{ column }} = {{ candidates }}.{{ column }}{{ ' and ' if not loop.last }}
        {%- endfor %}
    )
    {%- endif %}
    {%- if published %}
    union all
    select * from {{ published }}
    {%- endif %}
{% endmacro %}
