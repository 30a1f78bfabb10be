{{ config(enabled=crowdcast.has_log()) }}

with tasks as (

    select
        tasks.job_id,
        {{ crowdcast.hour_of('tasks.submitted_at') }} as hour_at,
        case
            when tasks.time_on_task_ms between 1 and 24 * 3600000 then tasks.time_on_task_ms
        end as duration_ms
    from {{ ref('core_crowdcast__task_rows') }} as tasks
    where not exists (
        select 1 from {{ crowdcast.rejections() }} as rejections
        where rejections.row_id = tasks.row_id
    )

),

-- Whole numbers add up the same in any order, so a task near the fence is always judged alike.
hourly_logs as (

    select
        job_id,
        hour_at,
        count(duration_ms) as n_timed,
        sum({{ crowdcast.whole('1e6 * ln(duration_ms)') }}) as sum_of_logs,
        sum({{ crowdcast.whole('1e6 * ln(duration_ms) * ln(duration_ms)') }}) as sum_of_squares
    from tasks
    group by job_id, hour_at

),

running_logs as (

    select
        job_id,
        hour_at,
        sum(n_timed) over so_far as n_timed,
        sum(sum_of_logs) over so_far / 1e6 / sum(n_timed) over so_far as mean_log,
        sum(sum_of_squares) over so_far / 1e6 / sum(n_timed) over so_far as mean_square
    from hourly_logs
    window so_far as (partition by job_id order by hour_at)

),

-- 20 times the job's geometric mean so far, or four deviations of the logs where that is more.
-- The deviation needs 30 tasks and is capped, or outliers would widen their own fence.
fences as (

    select
        job_id,
        hour_at,
        least(
            24 * 3600000,
            exp(mean_log + greatest(ln(20), case
                when n_timed >= 30
                    then 4 * least(sqrt(abs(mean_square - mean_log * mean_log)), 1.25)
            end))
        ) as longest_plausible_ms
    from running_logs

),

hourly_plausible as (

    select
        fences.job_id,
        fences.hour_at,
        fences.longest_plausible_ms,
        count(case when tasks.duration_ms <= fences.longest_plausible_ms then 1 end) as n_tasks,
        sum(
            case when tasks.duration_ms <= fences.longest_plausible_ms then tasks.duration_ms end
        ) as total_ms
    from tasks
    inner join fences on tasks.job_id = fences.job_id and tasks.hour_at = fences.hour_at
    group by fences.job_id, fences.hour_at, fences.longest_plausible_ms

)

select
    job_id,
    hour_at,
    longest_plausible_ms,
    {{ crowdcast.whole('sum(total_ms) over so_far / sum(n_tasks) over so_far') }} as mean_plausible_ms
from hourly_plausible
window so_far as (partition by job_id order by hour_at)
