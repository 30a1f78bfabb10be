import shutil

import duckdb
import pytest

import crowdcast
from support import at, build, build_command, job_log, rows, succeed, value

LOG = job_log("a", 110) + job_log("b", 40, 1, first_hour=70)
JOBS = [{"job_id": "a", "target_tasks": 5000, "deadline_at": at(120)}]
MODELS = {"models": ["persistence", "auto"]}
LIVE_TABLES = (
    "tasks", "jobs", "job_hourly", "forecasts", "job_forecasts", "job_outlook",
    "platform_outlook", "job_completion", "job_effort", "job_costs", "job_alerts",
)  # fmt: skip


def until(hour):
    return [task for task in LOG if task["submitted_at"] < at(hour)]


def refresh(folder, log, *flags):
    command = build_command(folder, log, JOBS, *flags, **MODELS)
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


def test_a_history_in_format_1_opens_whole(tmp_path):
    with duckdb.connect(tmp_path / "results.duckdb") as con:
        con.execute("""
            create table forecast_history (
                job_id varchar, metric varchar, model varchar, cutoff_at timestamptz,
                horizon integer, forecast_at timestamptz, forecast double, typical double,
                lower_bound double, upper_bound double, interval_level integer,
                fitted_model varchar, status varchar, issued_at timestamptz, version varchar
            );
            comment on table forecast_history is 'crowdcast mart forecast_history: ';
            insert into forecast_history values (
                'gone', 'tasks', 'auto', '2020-01-01 00:00+00', 1, '2020-01-01 00:00+00',
                4, 3, 2, 5, 80, 'auto', 'ok', '2020-01-01 00:05+00', '0.1.0'
            );
        """)
        stored = history(con)
    after = history(refresh(tmp_path, LOG))
    assert after[-1:] == stored
    assert len(after) == 1 + 2 * 2 * 2 * 24
