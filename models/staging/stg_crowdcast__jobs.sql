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
    {{ crowdcast.whole('target_items') }} as target_items,
    labels_per_item,
    priority,
    depends_on,
    budget,
    currency,
    fee_percent,
    hourly_basis,
    {{ crowdcast.unread_values([
        'n_entities', 'created_at', 'target_tasks', 'target_tokens', 'deadline_at', 'closed_at',
        'hourly_rate', 'reward', 'readability', 'target_items', 'labels_per_item', 'budget', 'fee_percent',
    ]) }} as unread_values
from {{ crowdcast.input_table('jobs') }}
