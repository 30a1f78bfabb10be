"""Each job's card, and the numbers behind its charts."""

from duckdb import DuckDBPyConnection

from crowdcast.sql import Record, records
from crowdcast.urgency import ADVICE, JOB_ORDER

MAX_JOBS = 2000
HISTORY_HOURS, HISTORY_DAYS = 7 * 24, 28
BURN_UP_POINTS = 100

_SHOWN = f"""
    create table shown as
    with joined as (
        select
            job_id, jobs.status, title, jobs.deadline_at, first_task_at, last_task_at, n_tasks, target_tasks,
            effort_hours, status_of_open is not null as is_open,
            completion.* exclude (job_id, status_of_open, deadline_at),
            outlook.forecast, outlook.lower_bound, outlook.upper_bound,
            cost_so_far, cost_to_finish, cost_to_finish_p10, cost_to_finish_p90, hours_left, hours_basis,
            pay_basis, costs.currency, costs.budget, over_budget_probability,
            coalesce(alerts.alerts, []) as alerts, advice.steps, advice.probability_after,
            alerts.alerts is not null or advice.steps is not null as needs_action
        from jobs
        left join (select * rename (status as status_of_open) from job_completion) as completion using (job_id)
        left join job_costs as costs using (job_id)
        left join (from job_outlook where metric = 'tasks') as outlook using (job_id)
        left join ({ADVICE}) as advice using (job_id)
        left join (
            select job_id, list(
                {{alert: alert, finding: coalesce(finding, message), action: action}}
                order by alert != 'deadline_at_risk', alert
            ) as alerts
            from job_alerts group by job_id
        ) as alerts using (job_id)
    )
    select *, row_number() over (
        order by not (is_open or needs_action), if(is_open, null, last_task_at) desc, {JOB_ORDER}
    ) - 1 as place
    from joined
"""

# Times go to the page as minutes on the wall clock, so that charts show the build's zone.
_CHARTS = f"""
    with hourly as (
        select job_id, job_hour, hour_at, tasks, cumulative_tasks,
            max(job_hour) over (partition by job_id) as last_hour
        from job_hourly semi join (from shown where place < {MAX_JOBS}) using (job_id)
    ),
    by_hour as (
        select job_id, max(last_hour) + 1 as n_hours,
            list([minutes(hour_at), tasks] order by job_hour) filter (
                last_hour - job_hour < {HISTORY_HOURS}
                and (tasks > 0 or last_hour - job_hour in (0, {HISTORY_HOURS} - 1))
            ) as hours,
            list([minutes(hour_at) + 60, cumulative_tasks] order by job_hour)
                filter (job_hour % (last_hour // {BURN_UP_POINTS} + 1) = 0 and job_hour < last_hour) as burn_up
        from hourly group by job_id
    ),
    by_day as (
        select job_id, list([minutes(day), tasks] order by day) as days, any_value(n_days) as n_days
        from (
            select job_id, hour_at::date as day, sum(tasks)::bigint as tasks,
                count(*) over (partition by job_id) as n_days
            from hourly group by job_id, day
            qualify row_number() over (partition by job_id order by day desc) <= {HISTORY_DAYS}
        )
        group by job_id
    ),
    fans as (
        select job_id, list([
            minutes(forecast_at), round(coalesce(forecast, forecasts.tasks), 1), round(lower_bound), round(upper_bound)
        ] order by forecast_at) as coming_hours
        from forecasts
        left join (from job_forecasts where model = 'auto' and metric = 'tasks') using (job_id, forecast_at)
        semi join by_hour using (job_id)
        group by job_id
    ),
    coming as (
        select job_id, list([
            minutes(starts_on), round_even(tasks, 0), tasks_lower, tasks_upper, is_off::int
        ] order by starts_on) as coming_days
        from coming_days where place < {MAX_JOBS} group by job_id
    )
    select to_json({{
        hours: hours, nHours: n_hours, days: days, nDays: n_days, burnUp: burn_up,
        comingHours: coming_hours, comingDays: coming_days, done: n_tasks,
        target: coalesce(n_tasks + tasks_left + coalesce(expected_rework, 0), target_tasks),
        launched: minutes(first_task_at), now: minutes(coalesce(cutoff_at, last_task_at)),
        deadline: minutes(deadline_at), finishes: [minutes(finish_p10), minutes(finish_p50), minutes(finish_p90)]
    }})::varchar
    from shown
    left join by_hour using (job_id) left join by_day using (job_id)
    left join fans using (job_id) left join coming using (job_id)
    where place < {MAX_JOBS} order by place
"""

# Today is no day off once work has come in, and nor is a day before a planned job starts.
_COMING_DAYS = """
    create table coming_days as
    select daily_forecasts.*, place,
        not is_working_day and tasks < 0.5 and starts_on > coalesce(last_task_at, cutoff_at)::date as is_off
    from daily_forecasts join shown using (job_id)
"""


def jobs_and_charts(con: DuckDBPyConnection) -> tuple[list[Record], list[str]]:
    """Leaves the tables `shown`, of all jobs in their order, and `coming_days`. A chart is JSON of numbers."""
    con.execute("create macro minutes(moment) as epoch_ms(moment::timestamp) // 60000")
    con.execute(_SHOWN)
    con.execute(_COMING_DAYS)
    jobs = records(con, f"from shown where place < {MAX_JOBS} order by place")
    return jobs, [chart for (chart,) in con.execute(_CHARTS).fetchall()]
