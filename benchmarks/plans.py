"""Scenarios against what happens when they are carried out, and what planning adds to a refresh. All simulated."""

import tempfile
from collections import defaultdict
from datetime import timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet

import crowdcast
from benchmarks import departments, harness
from benchmarks.departments import NOW, PAST_DAYS, TODAY, Department, Row

N_DEPARTMENTS, N_SCENARIOS = 180, 20


def plans_for(each: Department) -> dict[str, list[Row]]:
    job, movers = each.jobs[0], [each.people[n] for n in np.flatnonzero(each.home == 1)[:2]]
    next_week, later = TODAY + timedelta(7), TODAY + timedelta(18)
    return {
        "as_is": [],
        "move two": [{"job_id": job, "contributor_id": name} for name in movers],
        "lend half of one": [
            {"job_id": job, "contributor_id": movers[0], "share": 0.5, "ends_on": later}
        ],
        "hire three": [{"job_id": job, "people": 3, "starts_on": next_week}],
        "lose one": [{"job_id": job, "people": -1}],
    }


def spreadsheet(each: Department, plan: list[Row], job: int, left: float, pace: float) -> float:
    """The pace of the last two weeks, scaled by each day's head count."""
    heads = np.full(departments.N_DAYS, float((each.home == job).sum()))
    days = np.array([TODAY + timedelta(day) for day in range(len(heads))])
    now = heads[0]
    for row in plan:
        is_on = (days >= row.get("starts_on", days[0])) & (days <= row.get("ends_on", days[-1]))
        if row["job_id"] == each.jobs[job]:
            heads += is_on * row.get("people", row.get("share", 1))
    return departments.days_to_finish(pace * heads / now, left)


def build(folder: Path, command: str, **tables: pa.Table) -> harness.Usage:
    flags: list[object] = ["--db", folder / "results.duckdb", "--as-of", NOW]
    for name, table in tables.items():
        pyarrow.parquet.write_table(table, folder / f"{name}.parquet")
        flags += [f"--{name}", folder / f"{name}.parquet"]
    return harness.measure(harness.CROWDCAST, command, *flags)


def table(rows: list[Row]) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows))


def recent_pace(each: Department) -> np.ndarray:
    past = np.array(list(departments.work(each, np.ones(len(each.level))))[:PAST_DAYS])
    return np.asarray(past[-14:].sum(axis=(0, 1)) / 10)


def accuracy(folder: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    all_ = [
        departments.department(f"d{n}", rng.integers(3, 8, 2).tolist(), seed * 1000 + n)
        for n in range(N_DEPARTMENTS)
    ]
    left = {each.name: (recent_pace(each) * rng.uniform(8, 40, 2)).round() for each in all_}
    log = pa.concat_tables(map(departments.log, all_))
    done = dict(
        zip(
            *log.group_by("job_id").aggregate([([], "count_all")]).to_pydict().values(), strict=True
        )
    )
    jobs = [
        {"job_id": job_id, "target_tasks": done[job_id] + int(more)}
        for each in all_
        for job_id, more in zip(each.jobs, left[each.name], strict=True)
    ]
    plans = [
        {"scenario": name} | row
        for each in all_
        for name, rows in plans_for(each).items()
        for row in rows
    ]
    build(folder, "refresh", tasks=log, jobs=table(jobs), plans=table(plans))
    query = "select scenario, job_id, finish_p10, finish_p50, finish_p90 from scenario_completion"
    said = {
        (scenario, job_id): list(map(departments.working_days, finishes))
        for scenario, job_id, *finishes in crowdcast.connect(folder / "results.duckdb")
        .sql(query)
        .fetchall()
    }

    scores = defaultdict(list)
    for each in all_:
        for name, plan in plans_for(each).items():
            daily = np.array(list(departments.work(each, left[each.name], plan)))[PAST_DAYS:].sum(
                axis=1
            )
            actual = departments.days_to_finish(daily[:, 0], left[each.name][0])
            low, middle, high = said[name, each.jobs[0]]
            simple = spreadsheet(each, plan, 0, left[each.name][0], recent_pace(each)[0])
            score = low <= actual <= high, abs(middle - actual), abs(simple - actual)
            scores[name].append(score)
            scores["all plans"] += [score] * bool(plan)
            if any(row.get("contributor_id") for row in plan):
                actual = departments.days_to_finish(daily[:, 1], left[each.name][1])
                low, middle, high = said[name, each.jobs[1]]
                scores["the jobs that lent"].append(
                    (low <= actual <= high, abs(middle - actual), np.nan)
                )
    for name, rows in sorted(scores.items()):
        coverage, ours, theirs = np.mean(rows, axis=0)
        print(
            f"{name}: {len(rows)} finishes, {coverage:.0%} in range, {ours:.2f} days off; spreadsheet {theirs:.2f}"
        )


def speed(folder: Path, n_jobs: int) -> None:
    """Four people a job. Priorities connect them all, and a third of the deadlines are too soon."""
    rng = np.random.default_rng(n_jobs)
    each = departments.department("d", [4] * n_jobs, 0)
    log, days = departments.log(each), rng.uniform(8, 40, n_jobs)
    done = dict(
        zip(
            *log.group_by("job_id").aggregate([([], "count_all")]).to_pydict().values(), strict=True
        )
    )
    untargeted = [{"job_id": job_id} for job_id in each.jobs]
    targeted = [
        {
            "job_id": job_id,
            "target_tasks": done[job_id] + int(pace * left),
            "deadline_at": NOW + timedelta(1.4 * left * rng.uniform(0.5, 2)),
        }
        for job_id, pace, left in zip(each.jobs, recent_pace(each), days, strict=True)
    ]
    connected = [job | {"priority": int(rng.integers(1, 6))} for job in targeted]
    plans = [
        {"scenario": f"plan {n}", "job_id": rng.choice(each.jobs), "contributor_id": name}
        for n in range(N_SCENARIOS)
        for name in rng.choice(each.people[: 4 * n_jobs], 3, replace=False)
    ]
    cases = {
        "no targets": {"jobs": table(untargeted)},
        "deadlines and plans": {"jobs": table(targeted), "plans": table(plans)},
        "all connected too": {"jobs": table(connected), "plans": table(plans)},
    }
    for name, inputs in cases.items():
        seconds = min(build(folder, "refresh", tasks=log, **inputs).seconds for _ in range(2))
        (n_advised,) = (
            crowdcast.connect(folder / "results.duckdb")
            .sql("select count(distinct for_job_id) from staffing_advice")
            .fetchall()[0]
        )
        print(
            f"{4 * n_jobs} people, {n_jobs} jobs, {name}: {seconds:.1f} s, {n_advised} advised",
            flush=True,
        )


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("--jobs", type=int, nargs="*", default=[50, 200], help="sizes to time")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        accuracy(Path(scratch), arguments.seed)
    for n_jobs in arguments.jobs:
        with tempfile.TemporaryDirectory() as scratch:
            speed(Path(scratch), n_jobs)


if __name__ == "__main__":
    main()
