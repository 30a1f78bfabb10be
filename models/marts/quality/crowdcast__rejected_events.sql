{{ config(alias='rejected_events', enabled=crowdcast.has_events()) }}

select
    rejection as reason,
    source_name,
    job_id,
    task_id,
    event_type,
    occurred_at
from {{ ref('core_crowdcast__event_rows') }}
where rejection is not null
