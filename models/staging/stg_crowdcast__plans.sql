{{ config(enabled=crowdcast.has_log(), pre_hook=crowdcast.loading_hook('plans')) }}

select
    source_name,
    row_number() over (partition by source_name order by rowid) as row_in_source,
    row_fault,
    scenario,
    job_id,
    contributor_id,
    people,
    share,
    {{ crowdcast.local_date('starts_on') }} as starts_on,
    {{ crowdcast.local_date('ends_on') }} as ends_on,
    {{ crowdcast.whole('target_tasks') }} as target_tasks,
    {{ crowdcast.unread_values(['people', 'share', 'starts_on', 'ends_on', 'target_tasks']) }}
        as unread_values
from {{ crowdcast.input_table('plans') }}
