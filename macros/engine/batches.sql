{#
    The rows of the enclosed query, which gathers each question's labels into a list, and takes its
    questions from the table `batch`. DuckDB cannot spill lists to disk, and would fill every branch of
    a union at once; the steps of a recursion it runs in turn. Spark shares them out by itself.
#}
{% macro in_label_batches(condition='true') -%}
    {%- set questions = ref('core_crowdcast__questions') -%}
    {%- if crowdcast.on_duckdb() -%}
        with recursive batches as (
            select question_id, dense_rank() over (order by labels_before // {{ env_var('CROWDCAST_BATCH_LABELS', 2000000) | int }}) as batch_number
            from (
                select question_id, sum(n_labels) over (order by question_id) - n_labels as labels_before
                from {{ questions }}
                -- A batch with no rows would end the recursion.
                where {{ condition }} and question_id in (select question_id from {{ ref('core_crowdcast__answers') }} where rejection is null)
            )
        ),

        done as (
            {%- for number in ['1', '(select max(batch_number) + 1 from done)'] %}
            (
                with batch as (select question_id from batches where batch_number = {{ number }})
                select {{ number }} as batch_number, * from ({{ caller() }})
            )
            {{ 'union all' if loop.first }}
            {%- endfor %}
        )

        select * exclude (batch_number) from done
    {%- else -%}
        with batch as (select question_id from {{ questions }} where {{ condition }})
        select * from ({{ caller() }}) as batched
    {%- endif -%}
{%- endmacro %}
