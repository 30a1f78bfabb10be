{{ config(enabled=crowdcast.has_log() and crowdcast.is_thesis()) }}

with rejections as (

    select * from {{ ref('int_crowdcast__rejections') }}

),

tasks as (

    select
        tasks.row_id,
        tasks.job_id,
        tasks.time_on_task_ms,
        {{ crowdcast.task_tokens('tasks') }} as n_tokens
    from {{ ref('stg_crowdcast__tasks') }} as tasks
    where not exists (
        select 1 from rejections
        where rejections.row_id = tasks.row_id
    )

),

measured as (

    select
        *,
        n_tokens * 60000e0 as token_ms,
        count(time_on_task_ms) over () > 0 as log_has_durations,
        count(n_tokens) over (partition by job_id) > 0 as job_has_text,
        avg(case when time_on_task_ms is null then 1e0 else 0 end)
            over (partition by job_id) as untimed_share
    from tasks

),

-- Sections 3.2.1 and 3.2.4 of the thesis. A filter is skipped where its column is absent.
judged as (

    select
        row_id,
        case
            when log_has_durations and untimed_share > 0.5 then 'thesis_untimed_job'
            when log_has_durations and time_on_task_ms is null then 'thesis_missing_duration'
            when time_on_task_ms < 0 then 'thesis_negative_duration'
            when job_has_text and coalesce(n_tokens, 0) = 0 then 'thesis_empty_text'
            when token_ms < {{ var('crowdcast_thesis_min_speed') | int }} * time_on_task_ms
                then 'thesis_too_slow'
            when token_ms > {{ var('crowdcast_thesis_max_speed') | int }} * time_on_task_ms
                then 'thesis_too_fast'
        end as reason
    from measured

)

select
    row_id,
    reason
from judged
where reason is not null

union all

select
    row_id,
    reason
from rejections
