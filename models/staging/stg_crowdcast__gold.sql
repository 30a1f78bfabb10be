{{ config(
    enabled=crowdcast.has_labels(),
    pre_hook=before_begin("{{ crowdcast.load_input('gold') }}")
) }}

select
    source_name,
    row_fault,
    job_id,
    item_id,
    expert_id,
    label
from {{ crowdcast.input_table('gold') }}
