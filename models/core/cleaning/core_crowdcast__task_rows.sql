{{ config(enabled=crowdcast.has_log(), materialized='view') }}

with tasks as (

    select * from {{ ref('stg_crowdcast__tasks') }}

),

-- A page's time and pay stand on each of its rows, and must count once.
pages as (

    select
        source_name,
        page_id,
        count(distinct coalesce(task_id, cast(row_id as string))) as n_tasks
    from {{ ref('stg_crowdcast__tasks') }}
    where page_id is not null
    group by source_name, page_id

)

select
    tasks.row_id,
    tasks.source_name,
    tasks.platform,
    tasks.row_fault,
    tasks.skipped,
    coalesce(job_names.settled_name, tasks.job_id) as job_id,
    tasks.task_id,
    tasks.item_id,
    coalesce(contributor_names.settled_name, tasks.contributor_id) as contributor_id,
    tasks.submitted_at,
    tasks.submitted_at_unread,
    {{ crowdcast.whole(
        'coalesce(tasks.time_on_task_ms, 1000 * (' ~ crowdcast.seconds('tasks.submitted_at') ~ ' - '
        ~ crowdcast.seconds('tasks.started_at') ~ ')) / coalesce(pages.n_tasks, 1)'
    ) }} as time_on_task_ms,
    tasks.n_tokens,
    tasks.text_content,
    tasks.label,
    tasks.gold_label,
    tasks.answers,
    tasks.gold_answers,
    tasks.review_status,
    tasks.reviewed_at,
    tasks.reward / coalesce(pages.n_tasks, 1) as reward,
    tasks.currency,
    tasks.job_title,
    tasks.job_type,
    tasks.job_target,
    tasks.item_target,
    tasks.untouched_items,
    tasks.unread_values
from tasks
left join pages on tasks.source_name = pages.source_name and tasks.page_id = pages.page_id
{{ crowdcast.join_export_names('tasks') }}
