{#
    DuckDB cannot spill lists to disk, so a model that gathers each job's labels takes a batch of
    jobs at a time: it filters by `in_label_batch`, and has `add_label_batches` as its post-hook.
    Spark shares the jobs out by itself.
#}
{% macro in_label_batch(job_id) -%}
    {%- if crowdcast.on_duckdb() -%}
        {{ job_id }} in (
            select batches.job_id from ({{ crowdcast.label_batches() }}) as batches
            where batches.batch = coalesce(getvariable('crowdcast_batch'), 0)
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{% macro add_label_batches() %}
    {% set query = 'select distinct batch from (' ~ crowdcast.label_batches() ~ ') where batch > 0' %}
    {% if execute and crowdcast.on_duckdb() %}
        {% for row in run_query(query) %}
            set variable crowdcast_batch = {{ row.batch }};
            insert into {{ this }} {{ model.compiled_code }};
            reset variable crowdcast_batch;
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro label_batches() -%}
    select
        kinds.job_id,
        (sum(kinds.n_labels) over (order by kinds.job_id) - kinds.n_labels)
        // {{ env_var('CROWDCAST_BATCH_LABELS', 2000000) | int }} as batch
    from {{ ref('crowdcast__label_kinds') }} as kinds
{%- endmacro %}
