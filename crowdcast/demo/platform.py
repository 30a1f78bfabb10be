"""The demo's input files: one simulated platform, with the dirt that real logs have."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.csv

from crowdcast.demo.answers import LABELLED, write_gold_and_events
from crowdcast.demo.contests import write_contests
from crowdcast.demo.crowd import JobPlan, simulate_tasks
from crowdcast.sql import literal

NOW = datetime(2025, 3, 14, 15, 40, tzinfo=UTC)
FAIR_WAGE = 11


@dataclass(frozen=True)
class JobType:
    name: str
    entities: str
    tokens_per_task: int
    tokens_per_minute: float
    reward: float


NEWS = JobType("entity_tagging", "person;place;organisation;date", 45, 62, 0.16)
MEDICAL = JobType("entity_tagging", "drug;dose;route;disease;symptom;test;organ;gene", 50, 50, 0.21)
REVIEWS = JobType("sentiment", "", 25, 95, 0.06)
SEARCH = JobType("relevance", "", 35, 80, 0.04)

# Id, type, days since launch, target, days that the crowd needs, days from launch to deadline.
JOBS = (
    ("news-01", NEWS, 70, 9_000, 8, 14),
    ("reviews-01", REVIEWS, 62, 14_000, 6, 10),
    ("search-01", SEARCH, 55, 8_000, 4, None),
    ("medical-01", MEDICAL, 48, 6_000, 10, 21),
    ("reviews-02", REVIEWS, 40, 16_000, 7, 14),
    ("news-02", NEWS, 33, 11_000, 9, 21),
    ("search-02", SEARCH, 24, 7_000, 4, 10),
    ("medical-02", MEDICAL, 11.2, 15_000, 20, 14),
    ("news-03", NEWS, 6.3, 18_000, 10, 21),
    ("reviews-03", REVIEWS, 3.1, 15_000, 6, 9),
    ("search-03", SEARCH, 0.3, 9_000, 4, None),
    ("news-04", NEWS, -3, 12_000, 9, 14),
)

_WITH_DIRT = """
    with numbered as (
        select *, row_number() over (order by submitted_at, job_id, task_id) as n from labelled
    ),
    odd_durations as (
        select * replace (
            case
                when n % 503 = 0 then 300 * time_on_task_ms
                when n % 1999 = 0 then -time_on_task_ms
                when n % 397 > 0 then time_on_task_ms
            end as time_on_task_ms
        )
        from numbered
    ),
    repeats as (from odd_durations where n % 811 = 0),
    odd_times as (
        select * replace (
            'x' || task_id as task_id, if(n % 2, to_timestamp(0), null) as submitted_at
        )
        from numbered where n % 4001 = 0
    )
    select * exclude (n)
    from (from odd_durations union all from repeats union all from odd_times)
    order by n, task_id
"""


def write_demo(folder: Path) -> dict[str, Path]:
    """Write the files, and return them by input name."""
    jobs, logs = [], []
    for seed, (job_id, kind, age, target, days, deadline_days) in enumerate(JOBS):
        launch = NOW - timedelta(days=age)
        sizes = (kind.tokens_per_task, kind.tokens_per_minute, kind.reward)
        logs.append(simulate_tasks(JobPlan(job_id, launch, target, days, *sizes), NOW, seed))
        jobs.append(
            {
                "job_id": job_id,
                "title": f"Simulated: {kind.name.replace('_', ' ')}, {job_id}",
                "job_type": kind.name,
                "language": "en",
                "entities": kind.entities,
                "created_at": launch.isoformat(),
                "target_tasks": target,
                "target_tokens": target * kind.tokens_per_task if age < 0 else None,
                "reward": kind.reward,
                "deadline_at": deadline_days and (launch + timedelta(deadline_days)).isoformat(),
            }
        )

    folder.mkdir(parents=True, exist_ok=True)
    files = {"tasks": folder / "tasks.csv", "jobs": folder / "jobs.csv"}
    pyarrow.csv.write_csv(pa.Table.from_pylist(jobs), files["jobs"])
    with duckdb.connect() as con:
        con.register("clean", pa.concat_tables(logs))
        con.execute(f"set timezone = 'UTC'; {LABELLED}")
        con.execute(f"copy ({_WITH_DIRT}) to {literal(files['tasks'])}")
        return files | write_gold_and_events(con, folder) | write_contests(folder, NOW)
