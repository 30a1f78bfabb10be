{{ config(enabled=crowdcast.has_log()) }}

{%- set earliest = crowdcast.earliest_time() %}
{%- set as_of = crowdcast.given_as_of() %}

with jobs as (

    select * from {{ ref('core_crowdcast__job_rows') }}
    where reason is null and created_at <= {{ crowdcast.latest_time() }}

),

screened as (

    select
        tasks.row_id,
        tasks.job_id,
        tasks.task_id,
        tasks.contributor_id,
        tasks.submitted_at,
        {{ crowdcast.hour_of('tasks.submitted_at') }} as hour_at,
        case
            when tasks.row_fault is not null then 'malformed_row'
            when tasks.skipped then 'skipped'
            when tasks.job_id is null then 'missing_job_id'
            when tasks.submitted_at_unread is not null then 'unreadable_time'
            when tasks.submitted_at is null then 'missing_time'
            when tasks.submitted_at < {{ earliest }} then 'impossible_time'
            when tasks.submitted_at > {{ crowdcast.latest_time() }} then 'future_time'
            when tasks.submitted_at > {{ as_of }} then 'after_as_of'
            when tasks.submitted_at < jobs.created_at then 'before_job_created'
        end as reason
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    left join jobs on tasks.job_id = jobs.job_id

),

active_hours as (

    select
        job_id,
        hour_at,
        count(*) as n_tasks,
        -- Overlapping exports repeat a row, and copies are only removed below.
        min(submitted_at) = max(submitted_at)
        and min(coalesce(task_id, contributor_id)) = max(coalesce(task_id, contributor_id)) as is_one_task,
        lag(hour_at) over (partition by job_id order by hour_at) as previous_hour_at
    from screened
    where reason is null
    group by job_id, hour_at

),

log_hours as (

    select
        hour_at,
        {{ crowdcast.hours_between('lag(hour_at) over (order by hour_at)', 'hour_at') }} as silent_hours,
        sum(sum(case when is_one_task then 1 else n_tasks end)) over (order by hour_at desc) as n_from_here,
        sum(sum(n_tasks)) over () as n_tasks
    from active_hours
    group by hour_at

),

-- Of the last 200 worked hours. The very longest may have been a holiday, so it is passed over.
usual_silence as (

    select max(case when length_rank = 2 then silent_hours end) as longest_hours
    from (
        select
            silent_hours,
            row_number() over (order by silent_hours desc nulls last) as length_rank
        from (
            select silent_hours from log_hours
            where n_from_here > 3
            order by hour_at desc
            limit 200
        ) as latest
    ) as ranked

),

-- The last task sets the as-of time. Up to three that follow a most unusual silence are misdated.
misdated as (

    select min(log_hours.hour_at) as from_hour_at
    from log_hours
    cross join usual_silence
    where
        {{ as_of }} is null and log_hours.n_from_here <= 3 and log_hours.n_tasks > 20
        and log_hours.silent_hours > greatest(72, 3 * usual_silence.longest_hours)

),

-- A long silence starts a new spell of work.
hours_in_spells as (

    select
        *,
        count(
            case
                when
                    {{ crowdcast.hours_between('previous_hour_at', 'hour_at') }}
                    > 24 * {{ var('crowdcast_stray_days') | int }}
                    then 1
            end
        ) over (partition by job_id order by hour_at) as spell
    from active_hours
    where hour_at not in (
        select log_hours.hour_at from log_hours
        inner join misdated on log_hours.hour_at >= misdated.from_hour_at
    )

),

spells as (

    select
        job_id,
        spell,
        max(hour_at) as end_at,
        count(*) <= 3 and sum(n_tasks) <= 20 as is_tiny,
        max(case when sum(n_tasks) > 20 or count(*) > 3 then max(hour_at) end)
            over (partition by job_id) as main_end_at,
        row_number() over (partition by job_id order by sum(n_tasks) desc, spell desc) as size_rank
    from hours_in_spells
    group by job_id, spell

),

-- A few late tasks near the end of the log are a reopened job, and are not strays.
log_end as (

    select coalesce({{ as_of }}, max(end_at)) as end_at from spells
    where not is_tiny or size_rank = 1

),

judged_hours as (

    select
        hours_in_spells.job_id,
        hours_in_spells.hour_at,
        case
            when
                spells.is_tiny and spells.size_rank > 1
                and {{ crowdcast.hours_between('spells.end_at', 'log_end.end_at') }}
                not between -24 and 24 * {{ var('crowdcast_inactive_days') | int }}
                then 'stray_time'
            when
                {{ crowdcast.hours_between('hours_in_spells.hour_at', 'spells.main_end_at') }}
                > 24 * 365.25 * {{ var('crowdcast_max_span_years') | int }}
                then 'job_too_long'
        end as reason
    from hours_in_spells
    inner join spells
        on hours_in_spells.job_id = spells.job_id and hours_in_spells.spell = spells.spell
    cross join log_end

),

dated as (

    select
        screened.row_id,
        screened.job_id,
        screened.task_id,
        coalesce(
            screened.reason,
            judged_hours.reason,
            case when screened.hour_at >= misdated.from_hour_at then 'stray_time' end
        ) as reason
    from screened
    cross join misdated
    left join judged_hours
        on screened.job_id = judged_hours.job_id and screened.hour_at = judged_hours.hour_at

),

repeated_ids as (

    select
        job_id,
        task_id
    from dated
    where reason is null and task_id is not null
    group by job_id, task_id
    having count(*) > 1

),

-- The earliest copy stays, so that a later one never changes the past. The rest of the order
-- makes the choice independent of the order of the rows.
copies as (

    select
        tasks.row_id,
        tasks.job_id,
        tasks.task_id,
        case when tasks.platform is null then tasks.contributor_id end as done_by,
        row_number() over (
            partition by tasks.job_id, tasks.task_id
            order by {{ crowdcast.nulls_last([
                'submitted_at', 'time_on_task_ms desc', 'contributor_id', 'item_id', 'label', 'reward',
                'n_tokens', 'text_content', 'gold_label', 'unread_values', 'platform', 'source_name',
            ]) }}
        ) as copy_number
    from dated
    inner join repeated_ids
        on dated.job_id = repeated_ids.job_id and dated.task_id = repeated_ids.task_id
    inner join {{ ref('core_crowdcast__task_rows') }} as tasks on dated.row_id = tasks.row_id
    where dated.reason is null

),

-- In a plain log, several people may each do the task of one id. A platform's ids are their own.
own_copies as (

    select
        row_id,
        copy_number > 1 and (
            done_by is null
            or first_value(done_by) over (partition by job_id, task_id order by copy_number) is null
            or row_number() over (partition by job_id, task_id, done_by order by copy_number) > 1
        ) as is_copy
    from copies

),

-- Without ids, rows that look alike in one file are separate work. When another file has them too,
-- for the same person or item at one instant, the files overlap: the one with the most rows counts.
look_alikes as (

    select
        tasks.row_id,
        tasks.source_name,
        tasks.job_id,
        tasks.contributor_id,
        tasks.submitted_at,
        tasks.item_id,
        count(*) over (
            partition by
                tasks.job_id, tasks.contributor_id, tasks.submitted_at, tasks.item_id,
                tasks.source_name
        ) as n_in_file
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    inner join dated on tasks.row_id = dated.row_id
    where
        dated.reason is null and tasks.task_id is null
        and coalesce(tasks.contributor_id, tasks.item_id) is not null
        and (
            select min(given.source_name) != max(given.source_name)
            from {{ ref('core_crowdcast__task_rows') }} as given
        )

),

overlaps_between_files as (

    select
        row_id,
        dense_rank() over (
            partition by job_id, contributor_id, submitted_at, item_id
            order by n_in_file desc, source_name asc
        ) as copy_number
    from look_alikes

)

select
    row_id,
    reason
from dated
where reason is not null

union all

select
    row_id,
    'duplicate' as reason
from own_copies
where is_copy

union all

select
    row_id,
    'duplicate' as reason
from overlaps_between_files
where copy_number > 1
