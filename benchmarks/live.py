"""How often each alert fires, and how well the live tables hold, at random moments of real jobs.

Each moment is a copy of one job type's recent log, shifted in time so that all moments coincide
and one build serves them all. The logs have no deadlines, so each job gets a simulated one.
"""

import argparse
import tempfile
from pathlib import Path

import duckdb

from benchmarks import harness
from crowdcast.sql import literal
from fitting.warehouse import Warehouse

NOW = "timestamptz '2020-01-01 00:00:00+00'"
FAIR_WAGE = 7.25

SHIFTED_LOGS = f"""
    create table spans as
    select job_id, job_type, count(*) as n_tasks, min(submitted_at) as first_at, max(submitted_at) as last_at
    from real_tasks join real_jobs using (job_id) group by all;

    create table moments as
    select row_number() over (order by job_id) as moment, job_type, job_id as chosen_job_id,
        {NOW} - date_trunc(
            'hour', first_at + (last_at - first_at) * ((hash(job_id) % 1000 + 0.5) / 1000)
        ) as shift
    from spans where last_at - first_at >= interval 3 hours;

    create table copies as
    select moment || ':' || job_id as job_id, job_id as real_job_id, moment, shift, n_tasks,
        first_at + shift as first_at, last_at + shift as last_at, job_id = chosen_job_id as is_chosen
    from moments join spans using (job_type) where first_at + shift <= {NOW}
    qualify last_at + shift > {NOW} or row_number() over (partition by moment order by last_at desc) <= 12;

    create table log as
    select copies.job_id, contributor_id, submitted_at + shift as submitted_at,
        time_on_task_ms, n_tokens, reward
    from copies join real_tasks on real_job_id = real_tasks.job_id;

    create table plans as
    select job_id, moment as job_type, n_tasks as target_tasks,
        first_at + (last_at - first_at) * 2 ** ((hash(job_id) % 300) / 100 - 1) as deadline_at
    from copies;
"""

ALERTS = """
    with watched as (from copies join built.jobs using (job_id) where is_chosen and status = 'running')
    select alert, count(*) as fired, (select count(*) from watched) as running_jobs,
        count(*) / (select count(*) from watched) as share
    from built.job_alerts join watched using (job_id) group by alert order by alert
"""

DEADLINES = """
    select least(floor(5 * deadline_probability), 4) / 5 as chance_from, count(*) as jobs,
        avg(deadline_probability) as stated, avg((last_at <= deadline_at)::int) as met
    from built.job_completion join copies using (job_id)
    where is_chosen and status = 'running' and deadline_at > cutoff_at group by all order by 1
"""

OUTCOMES = f"""
    create table outcomes as
    select copies.job_id, moment, is_chosen, outlook.* exclude (job_id),
        count(*) filter (submitted_at >= {NOW}) as tasks_left,
        count(*) filter (submitted_at >= {NOW} and submitted_at < {NOW} + interval 24 hours) as actual
    from built.job_outlook as outlook join copies using (job_id) join log using (job_id)
    where metric = 'tasks' group by all
"""

PATHS = "select job_id, unnest(outlook.paths) as path from int_crowdcast__live_outlooks where purpose = 'live'"

TOTALS = """
    with futures as (
        select moment, path.number, sum(path.tasks) as tasks
        from paths join outcomes using (job_id) group by all
    ),
    ranges as (select moment, quantile_cont(tasks, [0.1, 0.9]) as ends from futures group by all),
    bounded as (
        select 'one job' as total_of, actual, forecast, lower_bound, upper_bound, tasks_left
        from outcomes where is_chosen
        union all
        select 'several jobs', sum(actual), sum(forecast), min(ends[1]), min(ends[2]), sum(tasks_left)
        from outcomes join ranges using (moment) group by moment having count(*) > 1
    )
    select total_of, forecast > 0.8 * tasks_left as about_to_finish, count(*) as moments,
        sum(forecast) / sum(actual) as bias,
        avg((actual between lower_bound and upper_bound)::int) as coverage
    from bounded group by all order by all
"""

EFFORT = f"""
    with rest as (
        select job_id, sum(least(time_on_task_ms, 3.6e6)) / 3.6e6 as hours_left
        from log where submitted_at > {NOW} group by all
    ),
    jobs as (
        select *, effort_hours + hours_left as actual
        from built.job_effort join copies using (job_id) join rest using (job_id)
        where is_chosen and status = 'running' and model = 'auto' and effort_hours > 0
    )
    select count(*) as jobs,
        100 * avg(abs(estimated_hours / actual - 1)) as mape_at_launch,
        100 * avg(abs(refined_hours / actual - 1)) as mape_refined,
        avg((actual between refined_p10 and refined_p90)::int) as coverage_refined
    from jobs
"""


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("logs", type=Path)
    logs = options.parse_args().logs
    con = duckdb.connect()
    con.execute(f"""
        set timezone = 'UTC';
        create view real_tasks as from {literal(logs / "*/tasks.parquet")};
        create view real_jobs as from read_csv({literal(logs / "*/jobs.csv")}, all_varchar = true);
        {SHIFTED_LOGS}
    """)
    with tempfile.TemporaryDirectory() as scratch:
        tasks, jobs, db = (
            Path(scratch, name) for name in ("tasks.parquet", "jobs.parquet", "results.duckdb")
        )
        con.execute(f"copy log to {literal(tasks)}; copy plans to {literal(jobs)}")
        variables = f"{{crowdcast_models: auto, crowdcast_fair_wage: {FAIR_WAGE}}}"
        inputs = ("--tasks", tasks, "--jobs", jobs, "--db", db, "--vars", variables)
        harness.measure(harness.CROWDCAST, "refresh", "--as-of", "2020-01-01", *inputs)
        con.execute(f"attach {literal(db)} as built (read_only); {OUTCOMES}")
        # The paths behind the platform's bounds are not published.
        warehouse = Warehouse(
            Path(scratch, "work"), {"tasks": tasks, "jobs": jobs, "as_of": "2020-01-01"}
        )
        warehouse.run("--select", "+int_crowdcast__live_outlooks")
        con.register("paths", warehouse.query(PATHS))
        reports = {
            "Alerts": ALERTS,
            "Deadlines": DEADLINES,
            "Next 24 hours": TOTALS,
            "Effort": EFFORT,
        }
        for title, query in reports.items():
            harness.print_table(title, con.sql(query))


if __name__ == "__main__":
    main()
