import shutil

import pytest

import crowdcast
from support import BIN, at, build, build_command, job_log, rows, succeed, value

LOG = job_log("a", 110) + job_log("b", 40, 1, first_hour=70)
JOBS = [{"job_id": "a", "target_tasks": 5000, "deadline_at": at(120)}]
MODELS = {"models": ["persistence", "auto"]}
LIVE_TABLES = (
    "tasks", "jobs", "job_hourly", "forecasts", "job_forecasts", "job_outlook",
    "platform_outlook", "job_completion", "job_effort", "job_costs", "job_alerts",
)  # fmt: skip


def until(hour):
    return [task for task in LOG if task["submitted_at"] < at(hour)]


def refresh(folder, log, *flags, **variables):
    command = build_command(folder, log, JOBS, *flags, **MODELS, **variables)
    succeed(command[0], "refresh", *command[2:])
    return crowdcast.connect(folder / "results.duckdb")


def history(con):
    return rows(con, "from forecast_history order by all")


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    return folder, build(folder, until(100)[5:], JOBS, **MODELS)


@pytest.fixture
def folder(first_build, tmp_path):
    shutil.copy(first_build[0] / "results.duckdb", tmp_path)
    return tmp_path


def test_a_refresh_takes_in_late_and_repeated_rows_and_matches_a_full_build(first_build, folder):
    refreshed = refresh(folder, LOG[::-1] + LOG[:50])
    full = build(folder / "full", LOG, JOBS, **MODELS)
    for table in LIVE_TABLES:
        query = f"from {table} order by all"
        assert rows(refreshed, query) == rows(full, query) != [], table
    backtests = "from job_backtests order by all"
    assert rows(refreshed, backtests) == rows(first_build[1], backtests) != rows(full, backtests)

    assert set(history(first_build[1])) < set(history(refreshed))
    assert rows(refreshed, "select distinct cutoff_at from forecast_history order by 1") == [
        (at(99),),
        (at(109),),
    ]
    counts = value(full, "select list(tasks order by hour_at) from job_hourly where job_id = 'a'")
    mae = sum(abs(count - counts[98]) for count in counts[99:109]) / 10
    where = "job_id = 'a' and metric = 'tasks' and model = 'persistence'"
    assert value(
        refreshed, f"select mae from forecast_history_accuracy where {where}"
    ) == pytest.approx(mae)


@pytest.mark.parametrize(
    ("log", "flags"),
    [
        pytest.param(until(100), [], id="the same hour with late rows"),
        pytest.param(LOG, ["--as-of", str(at(105))], id="backdated"),
        pytest.param(until(90), [], id="an older export"),
        pytest.param(LOG, ["--as-of", "2999-01-01"], id="postdated"),
    ],
)
def test_builds_that_issue_nothing_leave_the_history_as_it_was(first_build, folder, log, flags):
    assert history(refresh(folder, log, *flags)) == history(first_build[1]) != []


def test_nothing_is_shown_or_scored_against_other_work_under_the_same_id(first_build, folder):
    con = refresh(
        folder, job_log("a", 130, seed=7) + [task for task in LOG if task["job_id"] == "b"]
    )
    assert not {("job_backtests",), ("forecast_accuracy",)} & set(rows(con, "show tables"))
    scored = "select distinct job_id from forecast_history_accuracy order by 1"
    assert rows(con, scored) == [("b",)]
    assert set(history(first_build[1])) < set(history(con))
    assert rows(refresh(folder, LOG), scored) == [("a",), ("b",)]


def test_kept_backtests_keep_their_own_settings_when_old_rows_leave_the_log(folder):
    con = refresh(folder, [task for task in LOG if task["submitted_at"] > at(60)], level=95)
    assert value(con, "select vars ->> 'level' from backtest_info") == "80"
    succeed(BIN / "crowdcast", "report", "--db", folder / "results.duckdb")
    page = (folder / "results.html").read_text("utf-8")
    assert "hold 95% of outcomes" in page
    assert "Inside 95%" not in page
    assert "from an earlier build, as of Tue 5 Mar 2024, 03:" in page


def test_misdated_rows_neither_move_the_as_of_time_nor_block_the_history(folder):
    def misdated(task_id, hour):
        return LOG[0] | {"task_id": task_id, "submitted_at": at(hour)}

    con = refresh(folder, [*until(103), *[misdated("month", 103 + 30 * 24)] * 4])
    assert rows(con, "select task_id, reason from rejected_tasks") == [("month", "stray_time")] * 4
    assert at(102) < value(con, "select as_of from build_info") < at(103)

    refresh(folder, [*until(105), misdated("day", 105 + 24)])  # too near to be told from real work
    cutoffs = "select distinct cutoff_at from forecast_history where job_id = 'a' order by 1"
    assert rows(refresh(folder, LOG), cutoffs) == [(at(hour),) for hour in (99, 102, 109, 129)]
