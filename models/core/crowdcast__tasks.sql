{{ config(alias='tasks', enabled=crowdcast.has_log()) }}

with usable as (

    select
        tasks.*,
        {{ crowdcast.hour_of('tasks.submitted_at') }} as hour_at,
        {{ crowdcast.task_tokens('tasks') }} as counted_tokens
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    where not exists (
        select 1 from {{ crowdcast.rejections() }} as rejections
        where rejections.row_id = tasks.row_id
    )

),

flagged as (

    select
        usable.*,
        norms.mean_plausible_ms,
        case
            when usable.time_on_task_ms is null then 'missing'
            when {{ crowdcast.is_thesis() | lower }} then null
            when usable.time_on_task_ms <= 0 then 'not_positive'
            when usable.time_on_task_ms > norms.longest_plausible_ms then 'too_long'
        end as duration_flag
    from usable
    left join {{ ref('core_crowdcast__duration_norms') }} as norms
        on usable.job_id = norms.job_id and usable.hour_at = norms.hour_at

)

select
    job_id,
    task_id,
    item_id,
    contributor_id,
    submitted_at,
    hour_at,
    time_on_task_ms,
    duration_flag,
    case when duration_flag is null then time_on_task_ms else mean_plausible_ms end as work_ms,
    counted_tokens as n_tokens,
    case
        when duration_flag is null then counted_tokens * 60000e0 / nullif(time_on_task_ms, 0)
    end as tokens_per_minute,
    text_content,
    label,
    gold_label,
    reward,
    platform,
    unread_values,
    review_status,
    reviewed_at,
    {{ crowdcast.currency_code('currency') }} as currency
from flagged
