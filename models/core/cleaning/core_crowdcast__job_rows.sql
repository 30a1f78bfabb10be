{{ config(enabled=crowdcast.has_log()) }}

{%- set earliest = crowdcast.earliest_time() %}

with jobs as (

    select * from {{ ref('stg_crowdcast__jobs') }}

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
        unread_values,
        case
            when n_entities >= 0 then n_entities
            else {{ crowdcast.count_entries('entities') }}
        end as n_entities,
        case when created_at >= {{ earliest }} and year(created_at) < 2200 then created_at end as created_at,
        case when deadline_at >= {{ earliest }} then deadline_at end as deadline_at,
        case when closed_at >= {{ earliest }} then closed_at end as closed_at,
        case when target_tasks > 0 then target_tasks end as target_tasks,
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
                'title', 'description', 'unread_values', 'source_name',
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
