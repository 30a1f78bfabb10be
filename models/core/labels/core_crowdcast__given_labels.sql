{{ config(enabled=crowdcast.has_labels(), materialized='view') }}

{% if var.has_var('crowdcast_labels') -%}
    select
        labels.source_name,
        labels.platform,
        labels.row_fault,
        labels.skipped,
        coalesce(job_names.settled_name, labels.job_id) as job_id,
        labels.item_id,
        coalesce(contributor_names.settled_name, labels.contributor_id) as contributor_id,
        labels.task_id,
        labels.submitted_at,
        labels.question,
        labels.label,
        labels.answers,
        labels.gold_label,
        labels.gold_answers,
        labels.text_content,
        labels.left_id,
        labels.right_id,
        labels.review_status
    from {{ ref('stg_crowdcast__labels') }} as labels
    {{ crowdcast.join_export_names('labels') }}
{%- else -%}
    with tasks as (

        select * from {{ ref('core_crowdcast__task_rows') }}
        where coalesce(label, answers) is not null

    ),

    copies as (

        select tasks.*
        from {{ ref('core_crowdcast__task_rows') }} as tasks
        inner join {{ crowdcast.rejections() }} as rejections on tasks.row_id = rejections.row_id
        where rejections.reason = 'duplicate'

    ),

    -- A later copy of a task is no more work, but it may correct the answer.
    corrections as (

        select min(copies.row_id) as row_id
        from copies
        inner join {{ ref('crowdcast__tasks') }} as kept
            on copies.job_id = kept.job_id and copies.task_id = kept.task_id
        where copies.submitted_at > kept.submitted_at
        group by copies.job_id, copies.task_id, copies.submitted_at, copies.contributor_id, copies.label

    ),

    unused as (

        select row_id from {{ crowdcast.rejections() }}
        except distinct
        select row_id from corrections

    )

    select
        'tasks' as source_name,
        platform,
        row_fault,
        skipped,
        job_id,
        item_id,
        contributor_id,
        task_id,
        submitted_at,
        cast(null as string) as question,
        label,
        answers,
        gold_label,
        gold_answers,
        text_content,
        cast(null as string) as left_id,
        cast(null as string) as right_id,
        review_status
    from tasks
    where not exists (
        select 1 from unused
        where unused.row_id = tasks.row_id
    )
{%- endif %}
