{{ config(enabled=crowdcast.has_log(), pre_hook=crowdcast.loading_hook('jobs')) }}

select
    source_name,
    row_fault,
    job_id,
    title,
    description,
    job_type,
    language,
    entities,
    {{ crowdcast.whole('n_entities') }} as n_entities,
    created_at,
    {{ crowdcast.whole('target_tasks') }} as target_tasks,
    {{ crowdcast.whole('target_tokens') }} as target_tokens,
    deadline_at,
    closed_at,
    hourly_rate,
    reward,
    readability,
    nullif(concat_ws(
        '; ',
        'n_entities: ' || n_entities_unread,
        'created_at: ' || created_at_unread,
        'target_tasks: ' || target_tasks_unread,
        'target_tokens: ' || target_tokens_unread,
        'deadline_at: ' || deadline_at_unread,
        'closed_at: ' || closed_at_unread,
        'hourly_rate: ' || hourly_rate_unread,
        'reward: ' || reward_unread,
        'readability: ' || readability_unread
    ), '') as unread_values
from {{ crowdcast.input_table('jobs') }}
