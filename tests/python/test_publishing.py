import os
import shutil
import subprocess
import sys

import duckdb
import pytest

import crowdcast
from crowdcast.publishing.graph import Mart, Tier
from crowdcast.publishing.parquet import write_parquet
from support import BIN, build, build_command, job_log, rows, run, succeed, value, write_csv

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


def test_a_table_that_a_crashed_writer_left_in_its_log_survives_and_can_be_the_input(db, tmp_path):
    create = "create table my_log as select 7 as job_id, submitted_at from tasks"
    crash = f"import duckdb, os; c = duckdb.connect('{db}'); c.sql('{create}'); os._exit(0)"
    succeed(sys.executable, "-c", crash)
    assert db.with_suffix(".duckdb.wal").exists()
    con = build(tmp_path, "my_log", **QUICK)
    assert value(con, "select job_id from jobs") == "7"
    assert value(con, "select count(*) from my_log") == len(FIRST)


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


def test_a_private_file_stays_private_and_its_owners(db, tmp_path):
    owner = (4321, 4322) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(db, *owner)
    db.chmod(0o640)
    build(tmp_path, SECOND, None, "--parquet", tmp_path / "bi", **QUICK)
    succeed(BIN / "crowdcast", "report", "--db", db)
    for path in (db, db.with_suffix(".html"), tmp_path / "bi/tasks.parquet"):
        status = path.stat()
        assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o640), path
    assert db.with_suffix(".duckdb.lock").stat().st_uid == owner[0]


def test_parquet_replaces_and_removes_only_files_of_its_own(functions, tmp_path):
    folder = tmp_path / "bi"

    def write(**relations):
        marts = [
            Mart(name, f"(from {relation})", Tier.LIVE, ["range"] * (name == "history"), "", {})
            for name, relation in relations.items()
        ]
        write_parquet(functions, marts, folder, tmp_path / "no source")

    def held(name):
        return value(functions, f"select list_sort(list(range)) from '{folder}/{name}.parquet'")

    write(jobs="range(1)", gone="range(1)", history="range(2)")
    shutil.copy(folder / "jobs.parquet", folder / "tasks.parquet")
    with pytest.raises(crowdcast.CrowdcastError, match=r"would replace: tasks\.parquet"):
        write(jobs="range(2)", tasks="range(2)")
    with pytest.raises(crowdcast.CrowdcastError, match="could not be written"):
        write(jobs="range(2)", broken="nowhere")
    assert held("jobs") == [0]
    write(jobs="range(1, 3)", history="range(1, 3)")
    assert (held("jobs"), held("history")) == ([1, 2], [0, 1, 2])
    assert sorted(path.stem for path in folder.iterdir()) == ["history", "jobs", "tasks"]


def test_every_published_column_is_documented(built_once):
    undocumented = """
        select table_name, column_name from duckdb_columns()
        where database_name = 'results' and coalesce(comment, '') = ''
    """
    con = crowdcast.connect(built_once)
    assert ("thesis_results",) in rows(con, "show tables")
    assert rows(con, undocumented) == []
