"""Rewrite everything after a cutoff: nothing predicted at that cutoff may change."""

import pytest

from support import at, build, job_log, rows, write_csv

CUTOFF = at(122)
FORECAST = (
    "job_id, metric, model, cutoff_at, horizon, forecast, typical, lower_bound, upper_bound, status"
)
LOG = (
    job_log("a", 200, 1) + job_log("b", 150, 2, first_hour=24) + job_log("c", 60, 3, first_hour=100)
)
PAST = [row for row in LOG if row["submitted_at"] < CUTOFF]
# Durations that any fence drawn from the whole job would judge differently.
PAST += [
    PAST[5] | {"task_id": "slow", "time_on_task_ms": 4_000_000},
    PAST[9] | {"task_id": "blank", "time_on_task_ms": None},
]
FUTURE = [row for row in LOG if row["submitted_at"] >= CUTOFF]
OTHER_FUTURE = [
    row
    | {
        "task_id": f"{copy}-{row['task_id']}",
        "time_on_task_ms": 5_000_000,
        "contributor_id": copy,
        "n_tokens": 7,
    }
    for row in FUTURE[::2]
    for copy in range(5)
]
OTHER_FUTURE += [PAST[0] | {"submitted_at": at(130)}, *job_log("new", 9, first_hour=123)]
# Finished jobs: "early" before the cutoff, "astride" after it in one future and never in the other.
EARLY, ASTRIDE = job_log("early", 20, 4), job_log("astride", 40, 5, first_hour=90)
PAST += EARLY + [row for row in ASTRIDE if row["submitted_at"] < CUTOFF]
FUTURE += [row for row in ASTRIDE if row["submitted_at"] >= CUTOFF]
JOBS = [
    {"job_id": job_id, "job_type": "same", "target_tasks": 2000, "target_tokens": 100_000}
    for job_id in "abc"
]
JOBS += [
    {"job_id": job_id, "job_type": "same", "target_tasks": len(log), "target_tokens": 9000}
    for job_id, log in {"early": EARLY, "astride": ASTRIDE}.items()
]
JOBS[0] |= {"target_tasks": sum(row["job_id"] == "a" for row in PAST + FUTURE)}


def shifts(job_id, hours, people):
    return [
        {"job_id": job_id, "contributor_id": person, "submitted_at": at(hour + minute / 60)}
        for hour in hours
        if hour % 24 < 8
        for person in people
        for minute in range(1, 60, 10)
    ]


# A team that moves from one job to the next. In the other future it grows, and turns to a third.
TEAM = shifts("first", range(-400, 72), "pqr") + shifts("team", range(72, 122), "pq")
PAST += TEAM
FUTURE += shifts("team", range(122, 200), "pqr")
OTHER_FUTURE += shifts("team", range(122, 170), "pqrstuvwxyz") + shifts(
    "aside", range(122, 200), "pr"
)
JOBS += [
    {"job_id": job_id, "target_tasks": sum(row["job_id"] == job_id for row in PAST + FUTURE)}
    for job_id in ("first", "team")
]

# A second team, whom the first is to help. One future rejects its old work, and starts a job that outranks it.
REVIEWED = [
    task
    | {
        "review_status": "accepted" if number % 9 else "rejected",
        "reviewed_at": task["submitted_at"],
    }
    for number, task in enumerate(shifts("second", range(-200, 90), "lm"))
]
AWAITING = shifts("second", range(90, 122), "lm")
PAST += REVIEWED
FUTURE += AWAITING + shifts("second", range(122, 200), "lm")
OTHER_FUTURE += [
    task | {"review_status": "rejected", "reviewed_at": at(123) if number % 2 else None}
    for number, task in enumerate(AWAITING)
] + shifts("later", range(122, 200), "lm")
JOBS += [
    {"job_id": "second", "job_type": "second", "target_tasks": 1300},
    {"job_id": "later", "job_type": "second", "target_tasks": 500, "priority": 1},
    {"job_id": "queued", "job_type": "second", "target_tasks": 500, "created_at": at(100)},
]
JOBS[-4] |= {"priority": 2}


def build_world(folder, log, *flags, **variables):
    """A job with no created_at is listed from its first task on."""
    started = {row["job_id"] for row in log}
    jobs = [job for job in JOBS if job["job_id"] in started or "created_at" in job]
    calendar = write_csv(folder / "off.csv", [{"starts_on": at(150).date(), "contributor_id": "q"}])
    return build(folder, log, jobs, "--calendar", calendar, *flags, **variables)


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    return [
        build_world(tmp_path_factory.mktemp("world"), PAST + future, backtest_windows=99)
        for future in (FUTURE, OTHER_FUTURE)
    ]


def test_backtests_ignore_the_future(worlds):
    query = f"select {FORECAST} from job_backtests where cutoff_at {{}} '{CUTOFF}' order by all"
    before, after = ([rows(con, query.format(sign)) for con in worlds] for sign in ("<=", ">"))
    assert before[0] == before[1] != []
    assert after[0] != after[1]


def test_effort_estimates_ignore_the_future(worlds):
    query = """
        select job_id, model, estimated_hours from job_effort
        where job_id not in ('new', 'aside', 'later', 'queued') order by all
    """
    first, second = (rows(con, query) for con in worlds)
    assert first == second
    assert all(hours > 0 for job_id, _, hours in first if job_id not in ("first", "team", "second"))


def test_a_backtest_is_the_live_forecast_of_its_day(worlds, tmp_path):
    then = build_world(
        tmp_path,
        PAST + [row for row in OTHER_FUTURE if row["job_id"] != "later"],
        "--as-of",
        str(CUTOFF),
    )
    live = rows(
        then,
        f"select {FORECAST} from job_forecasts where job_id in ('a', 'b', 'team') order by all",
    )
    query = f"""
        select {FORECAST} from job_backtests where cutoff_at = '{CUTOFF}' and job_id != 'second' order by all
    """
    assert live == rows(worlds[0], query) != []
    joint = "select team_share, is_affected_by_others from job_completion where job_id = 'team'"
    assert rows(then, joint) == [(1, True)]


def test_finish_times_ignore_the_future(worlds):
    query = f"""
        select * exclude (finished_at) from completion_backtests
        where cutoff_at < '{CUTOFF}' and job_id in ('a', 'early', 'team') order by all
    """
    first, second = (rows(con, query) for con in worlds)
    assert first == second
    assert {job_id for job_id, *_ in first} == {"a", "early", "team"}


def test_a_completion_backtest_is_the_live_prediction_of_its_moment(worlds, tmp_path):
    finish = "select cutoff_at, finish_p10, finish_p50, finish_p90 from {} job_id = 'a'"
    (backtest,) = rows(
        worlds[0], finish.format("completion_backtests where progress = 0.5 and model = 'auto' and")
    )
    then = build_world(
        tmp_path, [row for row in PAST + FUTURE if row["submitted_at"] <= backtest[0]]
    )
    assert rows(then, finish.format("job_completion where")) == [backtest]
