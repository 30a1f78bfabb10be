{{ config(enabled=var.has_var('crowdcast_labels'), pre_hook=crowdcast.loading_hook('labels')) }}

select
    source_name,
    row_fault,
    skipped,
    platform,
    job_id,
    {{ crowdcast.exported_job() }} as exported_job,
    item_id,
    contributor_id,
    task_id,
    label,
    gold_label,
    answers,
    gold_answers,
    question,
    text_content,
    left_id,
    right_id,
    {{ crowdcast.review_columns('labels') }},
    submitted_at
from {{ crowdcast.input_table('labels') }}
