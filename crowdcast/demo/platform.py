"""The demo's input files: a simulated open crowd and two managed teams, with the dirt that real logs have."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.csv

from crowdcast.demo.answers import LABELLED, write_gold_and_events
from crowdcast.demo.contests import write_contests
from crowdcast.demo.crowd import JobPlan, simulate_tasks
from crowdcast.demo.team import Assignment, Person, Squad, simulate_squad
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

HOLIDAYS = {date(2025, 2, 17): "Office closed", date(2025, 3, 17): "Office closed"}
LEAVE = ("staff-2", date(2025, 3, 24), date(2025, 3, 28))
TEAM = Squad(
    people=[
        Person("staff-1", 1.2),
        Person("staff-2"),
        Person("staff-3", 0.9),
        Person("staff-4", 1.1, starts_at=7),
        Person("staff-5", 0.8, weekdays=(0, 2, 4)),
    ],
    assignments=[Assignment("team-01", 5_000, 6), Assignment("team-02", 9_000, 5)],
    first_day=date(2025, 2, 3),
    holidays=list(HOLIDAYS),
)
SECOND_TEAM = Squad(
    people=[Person("staff-6"), Person("staff-7", 1.1), Person("staff-8", 0.9)],
    assignments=[Assignment("team-03", 5_600, 8)],
    first_day=date(2025, 2, 17),
    holidays=list(HOLIDAYS),
)
TEAM_DEADLINES = {"team-01": "2025-02-28", "team-02": "2025-04-18", "team-03": "2025-04-02"}
PLANS = [
    {"scenario": "lend two", "job_id": "team-03", "contributor_id": "staff-1"},
    {"scenario": "lend two", "job_id": "team-03", "contributor_id": "staff-4"},
    {"scenario": "hire two", "job_id": "team-03", "people": 2, "starts_on": date(2025, 3, 24)},
    {"scenario": "cut scope", "job_id": "team-03", "target_tasks": 4_600},
]

_WITH_DIRT = """
    with numbered as (
        select *, row_number() over (order by submitted_at, job_id, task_id) as n
        from (from labelled union all by name from team)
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
    jobs: list[dict[str, object]] = []
    logs = []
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
                "currency": "USD",
                "deadline_at": deadline_days and (launch + timedelta(deadline_days)).isoformat(),
            }
        )

    jobs += [
        {
            "job_id": job.job_id,
            "title": f"Simulated: managed team, {job.job_id}",
            "job_type": "document_review",
            "target_tasks": job.target_tasks,
            "deadline_at": TEAM_DEADLINES[job.job_id],
            "hourly_rate": 24,
            "currency": "USD",
            "budget": 19_000,
        }
        for job in (*TEAM.assignments, *SECOND_TEAM.assignments)
    ]
    calendar = [{"starts_on": day, "note": note} for day, note in HOLIDAYS.items()]
    calendar.append(
        dict(zip(("contributor_id", "starts_on", "ends_on"), LEAVE, strict=True), note="Leave")
    )

    folder.mkdir(parents=True, exist_ok=True)
    files = {name: folder / f"{name}.csv" for name in ("tasks", "jobs", "calendar", "plans")}
    for name, rows in {"jobs": jobs, "calendar": calendar, "plans": PLANS}.items():
        pyarrow.csv.write_csv(pa.Table.from_struct_array(pa.array(rows)), files[name])
    with duckdb.connect() as con:
        con.register("clean", pa.concat_tables(logs))
        teams = [simulate_squad(squad, NOW, seed) for seed, squad in enumerate((TEAM, SECOND_TEAM))]
        con.register("team", pa.concat_tables(teams))
        con.execute(f"set timezone = 'UTC'; {LABELLED}")
        con.execute(f"copy ({_WITH_DIRT}) to {literal(files['tasks'])}")
        return files | write_gold_and_events(con, folder) | write_contests(folder, NOW)
