{{ config(alias='rejected_tasks', enabled=crowdcast.has_log()) }}

select
    rejections.reason,
    coalesce(tasks.row_fault, 'submitted_at: ' || tasks.submitted_at_unread) as detail,
    tasks.source_name,
    tasks.job_id,
    tasks.task_id,
    tasks.item_id,
    tasks.contributor_id,
    tasks.submitted_at,
    tasks.time_on_task_ms
from {{ crowdcast.rejections() }} as rejections
inner join {{ ref('core_crowdcast__task_rows') }} as tasks on rejections.row_id = tasks.row_id
