{# For a large mart that few models read. The command discards its work file, so there it is written once, as it is published. #}
{% macro view_in_scratch() %}
    {% set is_scratch = crowdcast.owns_results() and target.type == 'duckdb' and env_var('CROWDCAST_WORK_FILE', '') %}
    {{ return('view' if is_scratch else 'table') }}
{% endmacro %}


{# The config of a table that only ever gains rows. No build could make them again. #}
{% macro only_gains_rows(key, own='table') %}
    {{ return({
        'materialized': own if crowdcast.owns_results() else 'incremental',
        'incremental_strategy': 'append',
        'on_schema_change': 'fail',
        'full_refresh': false,
        'meta': {'append_by': key},
    }) }}
{% endmacro %}


{#
    The rows of `candidates` whose key such a table lacks. Where dbt starts it anew, also those that
    it held: on its own crowdcast always does, and another project's config may make it.
#}
{% macro add_to_stored(candidates) %}
    {%- set published = crowdcast.rows_to_carry_over() if execute and not is_incremental() %}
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


{% macro rows_to_carry_over() %}
    {% if crowdcast.owns_results() %}
        {{ return(crowdcast.call_plugin('published_table', name=this.identifier)) }}
    {% endif %}
    {% set existing = load_relation(this) %}
    {% if config.get('materialized') not in ('table', 'incremental') or (existing and existing.is_table and not crowdcast.on_duckdb()) %}
        {% do exceptions.raise_compiler_error(
            "This project's config would make " ~ this ~ ' lose its rows. For the model ' ~ model.name
            ~ ', set `+materialized: incremental` and `+full_refresh: false`.'
        ) %}
    {% endif %}
    {{ return(existing) }}
{% endmacro %}
