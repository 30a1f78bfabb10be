{{ config(enabled=crowdcast.has_log(), pre_hook=crowdcast.loading_hook('tasks')) }}

select
    rowid as row_id,
    source_name,
    platform,
    row_fault,
    skipped,
    job_id,
    {{ crowdcast.exported_job() }} as exported_job,
    page_id,
    task_id,
    item_id,
    contributor_id,
    started_at,
    submitted_at,
    submitted_at_unread,
    time_on_task_ms,
    {{ crowdcast.whole('n_tokens') }} as n_tokens,
    text_content,
    label,
    gold_label,
    answers,
    gold_answers,
    {{ crowdcast.review_columns() }},
    reward,
    job_title,
    job_type,
    item_target,
    untouched_items,
    {{ crowdcast.unread_values([
        'time_on_task_ms', 'started_at', 'n_tokens', 'reward', 'reviewed_at',
    ]) }} as unread_values
from {{ crowdcast.input_table('tasks') }}
