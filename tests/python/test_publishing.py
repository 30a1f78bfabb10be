import shutil
import subprocess
import sys

import duckdb
import pytest

import crowdcast
from support import BIN, ROOT, build, build_command, job_log, rows, run, succeed, value, write_csv

FIRST, SECOND = job_log("first", 3), job_log("second", 3)
QUICK = {"models": ["persistence"]}


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    events = write_csv(
        folder / "events.csv",
        [{"task_id": 0, "event_type": "click", "occurred_at": time} for time in (1.7e9, None)],
    )
    build(
        folder,
        FIRST,
        None,
        "--selector",
        "everything",
        "--events",
        events,
        preset="thesis",
        **QUICK,
    ).close()
    return folder / "results.duckdb"


@pytest.fixture
def db(built_once, tmp_path):
    return shutil.copy(built_once, tmp_path / "results.duckdb")


def test_a_rebuild_keeps_readers_and_the_users_own_objects(db, tmp_path):
    with duckdb.connect(db) as con:
        con.execute("""
            create table notes (id int primary key, note text); insert into notes values (1, 'x');
            create view my_jobs as select job_id from jobs;
            create schema mine; create table mine.tasks as select 42 as answer;
            create macro twice(x) as 2 * x;
            alter table job_hourly rename to march;
        """)
    reader = crowdcast.connect(db)
    fresh = build(tmp_path, SECOND, **QUICK)
    assert value(reader, "select job_id from jobs") == "first"
    assert value(fresh, "select job_id from my_jobs") == "second"
    assert value(fresh, "select distinct job_id from march") == "first"
    assert value(fresh, "select twice(answer) + id from results.mine.tasks, notes") == 85
    assert ("order_search",) in rows(reader, "show tables")
    assert not {("thesis_results",), ("order_search",)} & set(rows(fresh, "show tables"))


def test_a_slow_analysis_of_the_same_inputs_stays(db, built_once, tmp_path):
    inputs = (
        built_once.with_name("tasks.csv"),
        None,
        "--events",
        built_once.with_name("events.csv"),
    )
    con = build(tmp_path, *inputs, **QUICK)
    assert ("order_search",) in rows(con, "show tables")
    assert rows(con, "select reason from rejected_events") == [("missing_time",)]


def test_changes_that_a_crashed_writer_left_in_its_log_survive(db, tmp_path):
    crash = f"import duckdb, os; c = duckdb.connect('{db}'); c.sql('create table t as select 7')"
    succeed(sys.executable, "-c", f"{crash}; os._exit(0)")
    assert db.with_suffix(".duckdb.wal").exists()
    assert value(build(tmp_path, SECOND, **QUICK), "from t") == 7


def test_a_users_table_with_a_marts_name_is_never_replaced(db, tmp_path):
    with duckdb.connect(db) as con:
        con.execute("create or replace table jobs as select 'mine' as job_id")
    done = run(*build_command(tmp_path, SECOND))
    assert done.returncode == 1
    assert "did not make and would replace: jobs" in done.stderr
    assert value(crowdcast.connect(db), "from jobs") == "mine"


def test_a_writer_is_named_as_the_obstacle(db, tmp_path):
    with duckdb.connect(db):
        done = run(*build_command(tmp_path, SECOND))
    assert done.returncode == 1
    assert "open for writing" in done.stderr


def test_a_second_build_is_refused_and_a_killed_one_changes_nothing(db, tmp_path):
    before = db.read_bytes()
    command = list(map(str, build_command(tmp_path, SECOND, **QUICK)))
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        next(line for line in first.stderr if line.startswith("["))
        first.send_signal(subprocess.signal.SIGSTOP)
        second = run(*command)
        first.kill()
    assert "Another build is writing" in second.stderr
    assert db.read_bytes() == before
    assert value(build(tmp_path, SECOND, **QUICK), "select job_id from jobs") == "second"


def test_a_table_in_the_results_file_can_be_the_input(db, tmp_path):
    with duckdb.connect(db) as con:
        con.execute("create table my_log as select 'own' as job_id, submitted_at from tasks")
    assert value(build(tmp_path, "my_log", **QUICK), "select job_id from jobs") == "own"


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    for name in ("models", "macros", "tests/data"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("dbt_project.yml", "profiles.yml", "selectors.yml"):
        shutil.copy(ROOT / name, project)
    return project


def test_plain_dbt_builds_tests_documents_and_publishes_only_on_success(project, db, tmp_path):
    build_command(tmp_path, SECOND)
    variables = ["--vars", f"{{crowdcast_tasks: ../tasks.csv, crowdcast_db: '{db}'}}"]

    failing = project / "tests/data/failing.sql"
    failing.write_text("select * from {{ ref('crowdcast__job_effort') }}")
    assert run(BIN / "dbt", "build", *variables, cwd=project).returncode == 1
    assert value(crowdcast.connect(db), "select job_id from jobs") == "first"

    failing.unlink()
    for command in (["build", "--full-refresh"], ["test"], ["docs", "generate"]):
        succeed(BIN / "dbt", *command, *variables, cwd=project)
    assert value(crowdcast.connect(db), "select job_id from jobs") == "second"
    history = "select list(distinct job_id order by job_id) from forecast_history"
    assert value(crowdcast.connect(db), history) == ["first", "second"]
    assert "job_forecasts" in (project / "target/catalog.json").read_text()


def test_alerts_are_a_dbt_test_that_never_holds_back_the_results(project, tmp_path):
    build_command(
        tmp_path, SECOND, [{"job_id": "second", "target_tasks": 99, "deadline_at": "2020-01-01"}]
    )
    variables = (
        "{crowdcast_tasks: ../tasks.csv, crowdcast_jobs: ../jobs.csv, crowdcast_alert_test: error}"
    )
    done = run(BIN / "dbt", "build", "--vars", variables, cwd=project)
    assert done.returncode == 1
    assert "FAIL 1 crowdcast_no_job_alerts" in done.stdout
    assert (
        value(crowdcast.connect(project / "crowdcast.duckdb"), "select alert from job_alerts")
        == "deadline_at_risk"
    )


def test_every_published_column_is_documented(built_once):
    undocumented = """
        select table_name, column_name from duckdb_columns()
        where database_name = 'results' and coalesce(comment, '') = ''
    """
    con = crowdcast.connect(built_once)
    assert ("thesis_results",) in rows(con, "show tables")
    assert rows(con, undocumented) == []
