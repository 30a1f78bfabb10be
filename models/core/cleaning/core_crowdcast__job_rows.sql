{{ config(enabled=crowdcast.has_log()) }}

{%- set earliest = crowdcast.earliest_time() %}

with jobs as (

    select
        *,
        case
            when lower(priority) in ('urgent', 'critical', 'highest') then 0
            when lower(priority) = 'high' then 1
            when lower(priority) in ('medium', 'normal') then 2
            when lower(priority) = 'low' then 3
            else try_cast(replace(lower(priority), 'p', '') as double)
        end as priority_number,
        priority as given_priority,
        replace(lower(hourly_basis), ' ', '_') as basis
    from {{ ref('stg_crowdcast__jobs') }}

),

-- Exports write 0, -1, 1970 and 9999 for "not set".
without_placeholders as (

    select
        source_name,
        row_fault,
        job_id,
        title,
        description,
        job_type,
        language,
        readability,
        depends_on,
        {{ crowdcast.currency_code('currency') }} as currency,
        case when abs(priority_number) < 1e9 then priority_number end as priority,
        case when basis in ('time_on_task', 'paid_hours') then basis end as hourly_basis,
        nullif(concat_ws(
            '; ',
            unread_values,
            case when priority_number is null then 'priority: ' || given_priority end,
            case when basis not in ('time_on_task', 'paid_hours') then 'hourly_basis: ' || basis end
        ), '') as unread_values,
        case
            when n_entities >= 0 then n_entities
            else {{ crowdcast.count_entries('entities') }}
        end as n_entities,
        case when created_at >= {{ earliest }} and year(created_at) < 2200 then created_at end as created_at,
        case when deadline_at >= {{ earliest }} then deadline_at end as deadline_at,
        case when closed_at >= {{ earliest }} then closed_at end as closed_at,
        case
            when target_tasks > 0 then target_tasks
            when target_items > 0 and labels_per_item > 0 and target_items * labels_per_item < 1e15
                then cast(ceil(round(target_items * labels_per_item, 6)) as bigint)
            when target_items > 0 then target_items
        end as target_tasks,
        case when budget > 0 then budget end as budget,
        -- A spreadsheet's 20% arrives as 0.2.
        case
            when fee_percent >= 1 then fee_percent
            when fee_percent >= 0 then 100 * fee_percent
        end as fee_percent,
        case when target_tokens > 0 then target_tokens end as target_tokens,
        case when hourly_rate > 0 then hourly_rate end as hourly_rate,
        case when reward >= 0 then reward end as reward
    from jobs

),

-- Of two rows for one job, the one that is closed, larger or due later is likely the newer.
ranked as (

    select
        *,
        row_number() over (
            partition by job_id, row_fault
            order by {{ crowdcast.nulls_last([
                'closed_at desc', 'target_tasks desc', 'deadline_at desc', 'target_tokens desc',
                'created_at', 'hourly_rate', 'n_entities', 'job_type', 'language', 'reward', 'readability',
                'title', 'description', 'priority', 'depends_on', 'budget desc', 'currency', 'fee_percent',
                'hourly_basis', 'unread_values', 'source_name',
            ]) }}
        ) as copy_number
    from without_placeholders

)

select
    *,
    case
        when row_fault is not null then 'malformed_row'
        when job_id is null then 'missing_job_id'
        when lower(job_id) in ('total', 'totals', 'grand total') then 'totals_row'
        when copy_number > 1 then 'duplicate'
    end as reason
from ranked
