{{ config(enabled=crowdcast.has_labels(), pre_hook=crowdcast.loading_hook('gold')) }}

select
    source_name,
    row_fault,
    job_id,
    item_id,
    expert_id,
    question,
    label
from {{ crowdcast.input_table('gold') }}
