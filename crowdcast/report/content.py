"""The report's queries. A section whose mart was not built is left out."""

from typing import Any

from duckdb import DuckDBPyConnection

from crowdcast.sql import literal

MAX_JOBS = 2000
HISTORY_HOURS = 7 * 24
BURN_UP_POINTS = 150


def _with(table: str, *columns: str) -> str:
    """The results of an earlier release may lack these."""
    nulls = ", ".join(f"null as {column}" for column in columns)
    return f"(from {table} union all by name (select {nulls} where false))"


_JOBS = f"""
    create table shown as
    select
        jobs.* exclude (currency), completion.* exclude (job_id, status, deadline_at),
        outlook.forecast, outlook.lower_bound, outlook.upper_bound,
        costs.cost_so_far, costs.cost_to_finish, costs.hours_left, costs.hourly_wage,
        costs.currency, costs.hours_basis,
        coalesce(alerts.messages, []) as alerts,
        row_number() over (
            order by
                list_position(['running', 'planned'], jobs.status),
                coalesce(completion.deadline_probability, 1) >= 0.5, len(alerts.messages) desc,
                completion.deadline_probability, jobs.last_task_at desc, jobs.job_id
        ) - 1 as place
    from {_with("jobs", "currency")} as jobs
    left join {_with("job_completion", "expected_rework")} as completion using (job_id)
    left join {_with("job_costs", "currency", "hours_basis")} as costs using (job_id)
    left join (from job_outlook where metric = 'tasks') as outlook using (job_id)
    left join (select job_id, list(message order by alert) as messages from job_alerts group by job_id)
        as alerts using (job_id)
    qualify place < {MAX_JOBS}
"""

# Times go to the page as wall-clock milliseconds, so that charts show the build's zone.
_CHARTS = f"""
    with hourly as (
        select *, epoch_ms(hour_at::timestamp) as at_ms, max(job_hour) over (partition by job_id) as last_hour
        from job_hourly semi join shown using (job_id)
    ),
    history as (
        select job_id, min(at_ms) filter (last_hour - job_hour < {HISTORY_HOURS}) as start,
            list(tasks order by job_hour) filter (last_hour - job_hour < {HISTORY_HOURS} and is_complete)
                as tasks,
            list([at_ms + 3600000, cumulative_tasks] order by job_hour)
                filter (job_hour % (last_hour // {BURN_UP_POINTS} + 1) = 0 and job_hour < last_hour) as burn_up
        from hourly group by job_id
    ),
    fans as (
        select job_id, min(epoch_ms(cutoff_at::timestamp)) as cutoff,
            list([round(coalesce(forecast, forecasts.tasks), 1), lower_bound, upper_bound] order by horizon) as fan
        from forecasts
        left join (from job_forecasts where model = 'auto' and metric = 'tasks')
            using (job_id, cutoff_at, horizon)
        group by job_id
    )
    select history.* exclude (job_id), fans.* exclude (job_id), n_tasks as done,
        coalesce(n_tasks + tasks_left + coalesce(expected_rework, 0), target_tasks) as target,
        epoch_ms(first_task_at::timestamp) as launched,
        epoch_ms(coalesce(cutoff_at, last_task_at)::timestamp) as now,
        epoch_ms(deadline_at::timestamp) as deadline,
        epoch_ms(columns('finish_p')::timestamp)
    from shown left join history using (job_id) left join fans using (job_id) order by place
"""

_SECTIONS = {
    "platform_outlook": "from platform_outlook order by metric desc",
    "forecast_accuracy": "from forecast_accuracy order by metric desc, rmsle",
    "completion_accuracy": "from completion_accuracy order by progress, model",
    "forecast_accuracy_by_horizon": """
        select model, list(rmsle order by horizon) as rmsle from forecast_accuracy_by_horizon
        where metric = (select max(metric) from forecast_accuracy_by_horizon) group by model order by model
    """,
    "busiest_times": """
        select weekday_number, local_hour, sum(tasks)::bigint as tasks from busiest_times group by all order by all
    """,
    "stationarity_tests": """
        select metric, differences, count(p_value) as n_jobs, avg(is_stationary::int) as share
        from stationarity_tests group by all order by metric desc, differences
    """,
    "residual_diagnostics": """
        select metric, model, count(ljung_box_p) as n_jobs, avg((ljung_box_p >= 0.05)::int) as patternless,
            avg((normality_p >= 0.05)::int) as normal
        from residual_diagnostics group by all order by metric desc, model
    """,
    "autocorrelations": """
        select lag_hours, median(acf) as acf, median(pacf) as pacf from autocorrelations
        where differences = 0 and acf is not null and metric = (select max(metric) from autocorrelations)
        group by all order by all
    """,
    "job_quality": """
        from job_quality
        left join (select job_id, min(alpha) as alpha from job_agreement group by job_id) using (job_id)
        order by n_to_replace desc, n_uncertain_items desc, job_id limit 100
    """,
    "contributor_quality": f"""
        from {_with("contributor_quality", "reason")}
        where is_unreliable order by n_labels desc, job_id, contributor_id limit 8
    """,
    "label_method_accuracy": """
        select label_method, count(distinct job_id) as n_jobs, sum(n_items) as n_items, avg(accuracy) as accuracy
        from label_method_accuracy where accuracy is not null group by all order by accuracy desc, label_method
    """,
    "challenge_outlook": "from challenge_outlook order by alert is null, p_no_submission desc, challenge_id limit 15",
    "participation_accuracy": "from participation_accuracy order by outcome, model",
    # No cell of a rejected row is shown: after a broken line, any of them may hold a task's text.
    "rejected_tasks": "select reason, count(*) as n_rows from rejected_tasks group by 1 order by 2 desc, 1",
    "backtest_info": "select as_of, vars ->> 'level' as level from backtest_info",
}


def _records(con: DuckDBPyConnection, query: str) -> list[dict[str, Any]]:
    rows = con.execute(query).fetchall()
    names = [column[0] for column in con.description or []]
    return [dict(zip(names, row, strict=True)) for row in rows]


def gather(con: DuckDBPyConnection) -> dict[str, Any]:
    (zone,) = con.execute("select vars ->> 'timezone' from build_info").fetchall()[0]
    con.execute(f"set timezone = {literal(zone)}")
    built = {name for (name,) in con.execute("show tables").fetchall()}
    if has_log := "tasks" in built:
        con.execute(_JOBS)
    (build,) = _records(
        con,
        """
        select *, vars ->> 'timezone' as zone, vars ->> 'horizon' as horizon, vars ->> 'level' as level
        from build_info
        """,
    )
    sections = {
        name: _records(con, query) if name in built else [] for name, query in _SECTIONS.items()
    }
    return sections | {
        "build": build,
        # Before there was a backtest_info, only the last build's settings were stored.
        "backtests": next(iter(sections["backtest_info"]), build),
        "log": _records(con, "select count(*) as n_jobs, sum(n_tasks) as n_tasks from jobs")[0]
        if has_log
        else None,
        "jobs": _records(con, "from shown order by place") if has_log else [],
        "charts": _records(con, _CHARTS) if has_log else [],
    }
