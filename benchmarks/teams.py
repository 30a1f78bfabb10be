"""`auto` on managed teams, against a spreadsheet that repeats each job's last 14 days.

TEAMS has one folder a team: tasks.parquet and jobs.csv and, where they are known, calendar.csv
and team.json with its `timezone` and `weekdays`. The spreadsheet is told the weekdays, and
crowdcast is not; so for such teams the first week is not scored.
"""

import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import duckdb

from benchmarks import harness
from crowdcast.sql import literal

# For each cutoff, the spreadsheet's running total by hour. Working days and days off each have a mean day.
SPREADSHEET = """
    create or replace temp table sheet as
    with hours as (
        select job_id, cutoff_at, ahead, cutoff_at + to_hours(ahead) as starts_at,
            (starts_at + interval 30 minutes)::date as local_day,
            list_contains($weekdays, isodow(local_day) - 1)
                and local_day not in (select starts_on from day.days_off) as is_working,
            (ahead + 336) % 24 as slot
        from cutoffs, unnest(range(-336, reach)) as steps(ahead)
    ),
    past as (
        select hours.job_id, cutoff_at, is_working, slot, count(distinct ahead) as n_hours, count(submitted_at) as tasks
        from hours join day.jobs using (job_id)
        left join day.tasks
            on hours.job_id = tasks.job_id and submitted_at > starts_at and submitted_at <= starts_at + interval 1 hour
        where ahead < 0 and starts_at + interval 1 hour > first_task_at group by all
    ),
    so_far as (
        select job_id, cutoff_at, count(*) as done, any_value(target_tasks) - done as tasks_left,
            done / greatest(epoch(cutoff_at - min(submitted_at)) / 3600, 1) as mean_rate,
            (job_id, cutoff_at) in (select (job_id, cutoff_at) from past where is_working and tasks > 0) as has_a_day
        from cutoffs join day.tasks using (job_id) join day.jobs using (job_id)
        where submitted_at <= cutoff_at group by job_id, cutoff_at
    )
    select job_id, cutoff_at, ahead + 1 as horizon, is_working, least(
        sum(if(has_a_day, coalesce(tasks / n_hours, 0), mean_rate))
            over (partition by job_id, cutoff_at order by ahead),
        tasks_left
    ) as total
    from hours join so_far using (job_id, cutoff_at) left join past using (job_id, cutoff_at, is_working, slot)
    where ahead >= 0
"""

CUTOFFS = """
    create or replace temp table cutoffs as
    select job_id, cutoff_at, max(reach) as reach from (
        select job_id, cutoff_at, 168 as reach from day.backtest_fits
        union all
        select job_id, cutoff_at, 24 * 365 from day.completion_backtests join day.jobs using (job_id)
        where last_task_at - first_task_at >= interval 48 hours
    )
    where cutoff_at >= (select min(first_task_at) from day.jobs) + to_hours($unscored) group by all
"""

# Errors in units of the job's mean day, as a root mean square for each job.
TOTALS = """
    insert into totals
    with windows as (
        select job_id, span, cutoff_at, sum(forecast) as ours, sum(actual) as actual, max(total) as theirs,
            coalesce(sum(forecast) filter (not is_working), 0) as on_days_off
        from (select *, 24 as span from day.job_backtests union all select *, 168 from week.job_backtests)
        join sheet using (job_id, cutoff_at, horizon) group by all
    ),
    days as (select job_id, n_tasks / greatest(epoch(last_task_at - first_task_at) // 86400, 1) as unit from day.jobs)
    select $team, span, sqrt(avg(((ours - actual) / unit) ** 2)), sqrt(avg(((theirs - actual) / unit) ** 2)),
        avg(ours / unit), avg(on_days_off / unit)
    from windows join days using (job_id) group by job_id, span
"""

FINISHES = """
    insert into finishes
    with theirs as (
        select job_id, cutoff_at, min(horizon) - 0.5 as hours from (
            from sheet qualify total >= max(total) over (partition by job_id, cutoff_at)
        ) semi join (from cutoffs where reach > 168) using (job_id, cutoff_at) group by all
    )
    select $team, ln(1 + epoch(columns('finish') - cutoff_at) / 3600), ln(1 + hours)
    from day.completion_backtests join theirs using (job_id, cutoff_at) where model = 'auto'
"""

REPORT = """
    with by_totals as (
        select team, sum(ours) filter (span = 24) / sum(theirs) filter (span = 24) as day,
            sum(ours) filter (span = 168) / sum(theirs) filter (span = 168) as week,
            sum(on_days_off) filter (span = 168) / sum(forecast) filter (span = 168) as on_days_off
        from totals group by rollup (team)
    ),
    by_finish as (
        select team, count(*) as finishes, avg(abs(p50 - actual)) / avg(abs(theirs - actual)) as finish,
            avg((actual between p10 and p90)::int) as coverage, exp(median(p90 - p10)) as range_factor
        from finishes group by rollup (team)
    )
    select coalesce(by_totals.team, 'all') as team, * exclude (team)
    from by_totals left join by_finish on by_totals.team is not distinct from by_finish.team
    order by by_totals.team
"""


def about(team: Path) -> dict[str, Any]:
    path = team / "team.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def build(team: Path, horizon: int, db: Path, coefficients: Path | None) -> Path:
    files = {
        path.stem: [str(path)]
        for path in team.iterdir()
        if path.stem in ("tasks", "jobs", "calendar")
    }
    settings = {
        "models": "auto",
        "metrics": "tasks",
        "horizon": horizon,
        "backtest_windows": 1000,
        "quality": False,
    }
    variables = files | settings | {"timezone": about(team).get("timezone", "UTC")}
    subprocess.run(
        [
            harness.CROWDCAST,
            "build",
            "--db",
            db,
            "--vars",
            json.dumps({f"crowdcast_{name}": each for name, each in variables.items()}),
        ],
        env=os.environ
        | ({"CROWDCAST_COEFFICIENTS": str(coefficients / team.name)} if coefficients else {}),
        capture_output=True,
        check=True,
    )
    return db


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("teams", type=Path, metavar="TEAMS")
    options.add_argument(
        "--left-out", type=Path, metavar="DIR", help="from `python -m fitting --leave-out`"
    )
    arguments = options.parse_args()
    teams = sorted(path.parent for path in arguments.teams.glob("*/tasks.parquet"))
    con = duckdb.connect()
    con.execute("""
        create table totals (team text, span int, ours double, theirs double, forecast double, on_days_off double);
        create table finishes (team text, p10 double, p50 double, p90 double, actual double, theirs double)
    """)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = {
            team: [
                pool.submit(
                    build,
                    team,
                    hours,
                    Path(scratch, f"{team.name}{hours}.duckdb"),
                    arguments.left_out,
                )
                for hours in (24, 168)
            ]
            for team in teams
        }
        for team, (day, week) in builds.items():
            known = about(team)
            con.execute(f"""
                attach or replace {literal(day.result())} as day (read_only);
                attach or replace {literal(week.result())} as week (read_only);
                set timezone = {literal(known.get("timezone", "UTC"))}
            """)
            con.execute(CUTOFFS, {"unscored": 168 if known else 0})
            con.execute(SPREADSHEET, {"weekdays": known.get("weekdays", [0, 1, 2, 3, 4])})
            for query in (TOTALS, FINISHES):
                con.execute(query, {"team": team.name})
    harness.print_table("Errors over the spreadsheet's", con.sql(REPORT))


if __name__ == "__main__":
    main()
