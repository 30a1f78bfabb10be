"""The accuracy of `auto` on real logs. Each source is built with coefficients that never saw it.

First run `python -m fitting LOGS --leave-out --out DIR`.
"""

import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from benchmarks import harness
from crowdcast.sql import literal

TABLES = ("job_backtests", "completion_backtests", "job_effort", "job_hourly", "jobs")
TARGET_FACTORS = {"exact": "1", "removed": "null", "20% high": "1.2", "20% low": "0.8"}
VARS = {
    "crowdcast_models": ["auto"],
    "crowdcast_backtest_windows": 1000,
    "crowdcast_backtest_jobs": 1000,
    "crowdcast_completion_progress": [0, 0.25, 0.5, 0.75],
}

# Each job's first six days of backtests. Every job counts the same, whatever its size.
THROUGHPUT = """
    with days as (
        select backtest.source, backtest.target, job_id, metric, cutoff_at,
            sqrt(avg(ln((1 + typical) / (1 + actual)) ** 2)) as rmsle,
            sqrt(avg(ln((1 + last_actual) / (1 + actual)) ** 2)) as persistence_rmsle,
            sqrt(avg(ln(1 + actual) ** 2)) as zero_rmsle,
            avg((actual between lower_bound and upper_bound)::int) as coverage,
            sum(forecast) / any_value(n_tasks) as predicted,
            sum(actual) / any_value(n_tasks) as happened,
            any_value(day_before / n_tasks) as yesterday
        from job_backtests as backtest
        join jobs using (target, job_id)
        join (
            select target, job_id, job_hour, hour_at as cutoff_at, sum(tasks) over (
                partition by target, job_id order by job_hour rows between 24 preceding and 1 preceding
            ) as day_before
            from job_hourly
        ) using (target, job_id, cutoff_at)
        where job_hour <= 170 group by all
    ),
    by_job as (
        select source, target, metric, job_id, avg(columns('rmsle|coverage|predicted|happened')),
            avg((predicted - happened) ** 2) as error, avg((yesterday - happened) ** 2) as naive_error
        from days group by all
    )
    select GROUP_NAME, count(*) as jobs, avg(rmsle) / avg(persistence_rmsle) as vs_persistence,
        avg(rmsle) / avg(zero_rmsle) as vs_zero,
        if(METRIC = 'tasks', sqrt(avg(error) / avg(naive_error)), null) as total_vs_yesterday,
        avg(predicted) / avg(happened) as bias, avg(coverage) as coverage
    from by_job where metric = METRIC and CONDITION group by all order by 1
"""

# The extracts from Zooniverse end where the export did, not where the job did.
FINISH = """
    with errors as (
        select backtest.source, target, job_id, progress,
            n_tasks >= 100 and date_diff('hour', first_task_at, last_task_at) >= 23 as is_long,
            any_value(ln((epoch(finish_p50 - cutoff_at) + 3600) / (epoch(last_task_at - cutoff_at) + 3600)))
                filter (model = 'auto') as error,
            any_value(ln((epoch(finish_p50 - cutoff_at) + 3600) / (epoch(last_task_at - cutoff_at) + 3600)))
                filter (model = 'linear_pace') as linear_error,
            any_value((last_task_at between finish_p10 and finish_p90)::int) as covered
        from completion_backtests as backtest join jobs using (target, job_id)
        where backtest.source != 'zooniverse' group by all
    )
    select GROUP_NAME, count(distinct job_id) as jobs,
        avg(abs(error)) / avg(abs(linear_error)) as vs_linear_pace,
        exp(median(abs(error))) as median_factor_off, exp(avg(error)) as bias, avg(covered) as coverage
    from errors where CONDITION group by all order by 1
"""

EFFORT = """
    select GROUP_NAME, count(*) as jobs,
        100 * avg(abs(estimated_hours / effort_hours - 1)) as mape,
        100 * median(abs(estimated_hours / effort_hours - 1)) as median_ape,
        avg((effort_hours between estimated_p10 and estimated_p90)::int) as coverage
    from job_effort semi join (from jobs where n_tasks >= 200) using (target, job_id)
    where effort_hours > 0 and estimated_hours > 0 and CONDITION group by all order by 1
"""

EXACT = "target = 'exact'"
KNOWN_TYPE = "model = 'auto' and basis = 'jobs_of_its_type'"
REPORTS = (
    ("Tasks an hour", THROUGHPUT.replace("METRIC", "'tasks'"), "target", "true"),
    ("Tasks an hour", THROUGHPUT.replace("METRIC", "'tasks'"), "source", EXACT),
    ("Hours of work an hour", THROUGHPUT.replace("METRIC", "'hours'"), "target", "true"),
    ("Finish, jobs of a day or more", FINISH, "target", "is_long and progress > 0"),
    ("Finish, jobs of a day or more", FINISH, "source", f"is_long and progress > 0 and {EXACT}"),
    ("Finish, all jobs", FINISH, "is_long", f"progress > 0 and {EXACT}"),
    ("Finish, all jobs", FINISH, "progress", EXACT),
    ("Effort, with an earlier job of the type", EFFORT, "target", KNOWN_TYPE),
    ("Effort, with an earlier job of the type", EFFORT, "source", f"{KNOWN_TYPE} and {EXACT}"),
    ("Effort, all jobs", EFFORT, "model || ': ' || basis", EXACT),
)


def build(source: Path, target: str, coefficients: Path, scratch: Path) -> Path:
    tasks, jobs, db = source / "tasks.parquet", scratch / "jobs.csv", scratch / "results.duckdb"
    scratch.mkdir()
    with duckdb.connect() as con:
        con.execute(f"""
            copy (
                select * replace (round(target_tasks::int * {TARGET_FACTORS[target]}) as target_tasks)
                from read_csv({literal(source / "jobs.csv")}, all_varchar = true)
                join (select job_id, max(submitted_at) as closed_at from {literal(tasks)} group by all)
                using (job_id)
            ) to {literal(jobs)}
        """)
    subprocess.run(
        [
            harness.CROWDCAST,
            "build",
            "--tasks",
            tasks,
            "--jobs",
            jobs,
            "--db",
            db,
            "--vars",
            json.dumps(VARS),
        ],
        env=os.environ | {"CROWDCAST_COEFFICIENTS": str(coefficients / source.name)},
        capture_output=True,
        check=True,
    )
    return db


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("logs", type=Path)
    options.add_argument("coefficients", type=Path, help="one folder a left-out source")
    options.add_argument(
        "--targets", nargs="+", choices=TARGET_FACTORS, default=list(TARGET_FACTORS)
    )
    options.add_argument("--keep", default=":memory:", help="a file to keep the joined tables in")
    arguments = options.parse_args()
    sources = sorted(path.parent for path in arguments.logs.glob("*/tasks.parquet"))
    runs = [(source, target) for source in sources for target in arguments.targets]

    con = duckdb.connect(arguments.keep)
    con.execute("set timezone = 'UTC'")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = [
            pool.submit(build, *run, arguments.coefficients, Path(scratch, str(number)))
            for number, run in enumerate(runs)
        ]
        for number, db in enumerate(builds):
            con.execute(f"attach {literal(db.result())} as run{number} (read_only)")
        for table in TABLES:
            parts = (
                f"select *, {literal(source.name)} as source, '{target}' as target from run{number}.{table}"
                for number, (source, target) in enumerate(runs)
            )
            con.execute(f"create or replace table {table} as {' union all '.join(parts)}")
    for title, query, group, condition in REPORTS:
        harness.print_table(
            title, con.sql(query.replace("GROUP_NAME", group).replace("CONDITION", condition))
        )


if __name__ == "__main__":
    main()
