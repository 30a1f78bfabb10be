{%- set is_own_input = var.has_var('crowdcast_labels') -%}
{{ config(enabled=crowdcast.has_labels(), materialized='table' if is_own_input else 'view') }}

with given as (

    {% if is_own_input -%}
        select
            labels.source_name,
            labels.row_fault,
            labels.skipped,
            coalesce(job_names.settled_name, labels.job_id) as job_id,
            labels.item_id,
            coalesce(contributor_names.settled_name, labels.contributor_id) as contributor_id,
            labels.task_id,
            labels.label,
            labels.gold_label,
            labels.submitted_at
        from {{ ref('stg_crowdcast__labels') }} as labels
        {{ crowdcast.join_export_names('labels') }}
    {%- else -%}
        select
            'tasks' as source_name,
            null as row_fault,
            false as skipped,
            job_id,
            item_id,
            contributor_id,
            task_id,
            label,
            gold_label,
            submitted_at
        from {{ ref('crowdcast__tasks') }}
        where label is not null
    {%- endif %}

),

-- A job's labels are judged together, in one process's memory.
oversized as (

    select job_id from given
    group by job_id
    having count(*) > {{ var('crowdcast_max_job_labels') | int }}

),

screened as (

    select
        source_name,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        label,
        gold_label,
        case
            when row_fault is not null then 'malformed_row'
            when skipped then 'skipped'
            when job_id is null then 'missing_job_id'
            when item_id is null then 'missing_item_id'
            when contributor_id is null then 'missing_contributor_id'
            when label is null then 'missing_label'
            when submitted_at > {{ crowdcast.given_as_of() }}
                then 'after_as_of'
            when job_id in (select oversized.job_id from oversized) then 'job_too_large'
        end as reason
    from given

),

-- Labels that come from tasks have no repeats left.
repeated_ids as (

    select
        job_id,
        task_id,
        item_id
    from screened
    where {{ is_own_input | lower }} and reason is null and task_id is not null
    group by job_id, task_id, item_id
    having count(*) > 1

),

marked as (

    select
        screened.*,
        repeated_ids.job_id is not null and screened.reason is null as is_repeated
    from screened
    left join repeated_ids
        on
            screened.job_id = repeated_ids.job_id and screened.task_id = repeated_ids.task_id
            and screened.item_id = repeated_ids.item_id

),

copies as (

    select
        *,
        row_number() over (
            partition by job_id, task_id, item_id
            order by submitted_at nulls last, contributor_id, label, gold_label nulls last, source_name
        ) as copy_number
    from marked
    where {{ is_own_input | lower }} and is_repeated

)

{% for rows, reason in [
    ('marked where not is_repeated', 'reason'),
    ('copies', "case when copy_number > 1 then 'duplicate' end"),
] -%}
    select
        source_name,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        label,
        gold_label,
        {{ reason }} as rejection
    from {{ rows }}
    {{ 'union all' if not loop.last }}
{% endfor %}
