{{ config(enabled=crowdcast.has_log(), pre_hook=crowdcast.loading_hook('calendar')) }}

select
    source_name,
    row_fault,
    {{ crowdcast.local_date('starts_on') }} as starts_on,
    {{ crowdcast.local_date('ends_on') }} as ends_on,
    contributor_id,
    job_id,
    share,
    note,
    {{ crowdcast.unread_values(['starts_on', 'ends_on', 'share']) }} as unread_values
from {{ crowdcast.input_table('calendar') }}
