{{ config(enabled=crowdcast.has_events(), materialized='view') }}

select
    source_name,
    job_id,
    task_id,
    event_type,
    occurred_at,
    key_name,
    field_name,
    x,
    y,
    case
        when row_fault is not null then 'malformed_row'
        when task_id is null then 'missing_task_id'
        when event_type is null then 'missing_event_type'
        when occurred_at is null then 'missing_time'
        when occurred_at > {{ crowdcast.given_as_of() }} then 'after_as_of'
    end as rejection
from {{ ref('stg_crowdcast__events') }}
