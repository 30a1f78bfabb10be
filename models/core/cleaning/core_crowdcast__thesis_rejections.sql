{{ config(enabled=crowdcast.has_log() and crowdcast.is_thesis()) }}

with rejections as (

    select * from {{ ref('core_crowdcast__rejections') }}

),

tasks as (

    select
        tasks.row_id,
        tasks.job_id,
        tasks.time_on_task_ms,
        {{ crowdcast.task_tokens('tasks') }} as n_tokens
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    where not exists (
        select 1 from rejections
        where rejections.row_id = tasks.row_id
    )

),

jobs as (

    select
        job_id,
        sum(count(time_on_task_ms)) over () > 0 as log_has_durations,
        count(n_tokens) > 0 as job_has_text,
        1 - count(time_on_task_ms) / count(*) as untimed_share
    from tasks
    group by job_id

),

measured as (

    select
        tasks.*,
        tasks.n_tokens * 60000e0 as token_ms,
        jobs.log_has_durations,
        jobs.job_has_text,
        jobs.untimed_share
    from tasks
    inner join jobs on tasks.job_id = jobs.job_id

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
