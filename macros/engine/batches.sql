{#
    The rows of the enclosed query, which gathers each job's labels into a list, and takes its
    jobs from the table `batch`. DuckDB cannot spill lists to disk, and would fill every branch of
    a union at once; the steps of a recursion it runs in turn. Spark shares the jobs out by itself.
#}
{% macro in_label_batches(condition='true') -%}
    {%- set kinds = ref('crowdcast__label_kinds') -%}
    {%- if crowdcast.on_duckdb() -%}
        with recursive batches as (
            select job_id, dense_rank() over (order by labels_before // {{ env_var('CROWDCAST_BATCH_LABELS', 2000000) | int }}) as batch_number
            from (
                select job_id, sum(n_labels) over (order by job_id) - n_labels as labels_before
                from {{ kinds }} where {{ condition }}
            )
        ),

        done as (
            {%- for number in ['1', '(select max(batch_number) + 1 from done)'] %}
            (
                with batch as (select job_id from batches where batch_number = {{ number }})
                select {{ number }} as batch_number, * from ({{ caller() }})
            )
            {{ 'union all' if loop.first }}
            {%- endfor %}
        )

        select * exclude (batch_number) from done
    {%- else -%}
        with batch as (select job_id from {{ kinds }} where {{ condition }})
        select * from ({{ caller() }}) as batched
    {%- endif -%}
{%- endmacro %}
