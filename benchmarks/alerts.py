"""False alarms on teams that work as usual, and how soon a planted stall or halved pace is caught.

TEAMS is as for `benchmarks.teams`. Every second week of each team is copied, and shifted by whole
weeks so that all copies coincide and one build serves them all. Times become local ones.
"""

import argparse
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb

from benchmarks import harness
from benchmarks.teams import about
from crowdcast.sql import literal

TUESDAY = datetime(2020, 1, 7, tzinfo=UTC)  # the faults start with it
MOMENTS = {"Tue 12:00": 12, "Tue 23:00": 23, "Wed 23:00": 47, "Thu 23:00": 71, "Sun 12:00": 132}

COPIES = f"""
    create table spans as
    select team, job_id, min(local_at) as first_at, max(local_at) as last_at, count(*) as n_tasks
    from tasks group by all;

    create table copies as
    select team || fault || week as copy, team, fault, tuesday,
        timestamp '{TUESDAY:%Y-%m-%d}' - tuesday as shift
    from (
        select team, week, date_trunc('week', min(first_at)) + to_days(7 * week + 1) as tuesday
        from spans, range(0, 1000, 2) as weeks(week) group by team, week having tuesday < max(last_at)
    ), unnest(['none', 'stall', 'halved']) as faults(fault);

    -- A deadline with a quarter of the job's length and two days to spare, so that it is always met.
    create table jobs as
    select copy || job_id as job_id, copy as job_type, fault, shift, first_at + shift as first_at,
        last_at + shift as last_at, n_tasks as target_tasks, team, job_id as real_id,
        last_at + shift + (last_at - first_at) / 4 + interval 2 days as deadline_at
    from spans join copies using (team)
    where last_at > tuesday - interval 6 weeks and first_at < tuesday + interval 1 week;

    create table log as
    select jobs.job_id, job_type || contributor_id as contributor_id, local_at + shift as submitted_at, time_on_task_ms
    from jobs join tasks on jobs.team = tasks.team and real_id = tasks.job_id
    where local_at + shift < '{TUESDAY:%Y-%m-%d}' or fault = 'none' or (fault = 'halved' and turn % 2 = 0);

    create table calendar as select job_id, starts_on + shift as starts_on from jobs join days_off using (team);
"""

FIRED = f"""
    insert into fired
    select $moment, $hours, fault, (select coalesce(list(alert), []) from built.job_alerts where job_id = jobs.job_id)
    from jobs
    where first_at < '{TUESDAY:%Y-%m-%d}' and last_at > timestamp '{TUESDAY:%Y-%m-%d}' + to_hours($hours)
"""

ALERTS = (
    "stalled",
    "slower_than_forecast",
    "deadline_at_risk",
    "dependent_on_one_contributor",
    "implausibly_fast",
)
SHARES = ", ".join(f"avg(list_contains(alerts, '{alert}')::int) as {alert}" for alert in ALERTS)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("teams", type=Path, metavar="TEAMS")
    con = duckdb.connect()
    con.execute("""
        create table tasks (team text, job_id text, contributor_id text, local_at timestamp,
            time_on_task_ms double, turn int);
        create table days_off (team text, starts_on date);
        create table fired (moment text, hours int, fault text, alerts text[])
    """)
    for team in sorted(path.parent for path in options.parse_args().teams.glob("*/calendar.csv")):
        con.execute(f"""
            insert into tasks
            select {literal(team.name)}, job_id, contributor_id,
                timezone({literal(about(team)["timezone"])}, submitted_at),
                time_on_task_ms, row_number() over (partition by contributor_id order by submitted_at)
            from {literal(team / "tasks.parquet")};
            insert into days_off select {literal(team.name)}, starts_on from {literal(team / "calendar.csv")}
        """)
    con.execute(COPIES)
    with tempfile.TemporaryDirectory() as scratch:
        db, flags = Path(scratch, "results.duckdb"), []
        for name, table in {
            "tasks": "log",
            "jobs": "(select * exclude (shift) from jobs)",
            "calendar": "calendar",
        }.items():
            con.execute(f"copy {table} to {literal(Path(scratch, f'{name}.parquet'))}")
            flags += [f"--{name}", f"{scratch}/{name}.parquet"]
        for moment, hours in MOMENTS.items():
            settings = "{crowdcast_models: auto, crowdcast_quality: false}"
            harness.measure(
                harness.CROWDCAST,
                "refresh",
                *flags,
                "--db",
                db,
                "--as-of",
                TUESDAY + timedelta(hours=hours),
                "--vars",
                settings,
            )
            con.execute(f"attach or replace {literal(db)} as built (read_only)")
            con.execute(FIRED, {"moment": moment, "hours": hours})
            con.execute("detach built")
    harness.print_table(
        "False alarms",
        con.sql(f"select count(*) as moments, {SHARES} from fired where fault = 'none'"),
    )
    by_fault = f"""
        select fault, moment, count(*) as jobs, {SHARES} from fired group by fault, moment, hours order by fault, hours
    """
    harness.print_table("By fault, which starts on Tuesday at 00:00", con.sql(by_fault))


if __name__ == "__main__":
    main()
