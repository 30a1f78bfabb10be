{{ config(enabled=crowdcast.has_events(), pre_hook=crowdcast.loading_hook('events')) }}

select
    source_name,
    row_fault,
    job_id,
    task_id,
    event_type,
    occurred_at,
    key as key_name,
    field as field_name,
    x,
    y
from {{ crowdcast.input_table('events') }}
