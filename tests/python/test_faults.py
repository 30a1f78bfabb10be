"""Whatever goes wrong, the last results and the history stay, and the next build succeeds."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time

import duckdb
import pytest

import crowdcast
from support import BIN, build, build_command, dbt_command, job_log, rows, run, succeed, value

KILLS = int(os.environ.get("CROWDCAST_TEST_KILLS", "2"))
FIRST, SECOND = job_log("first", 60), job_log("second", 60, first_hour=5)
HISTORY = "from forecast_history where job_id = 'first' order by all"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    build(folder, FIRST).close()
    return folder / "results.duckdb"


@pytest.fixture
def db(original, tmp_path):
    return shutil.copy(original, tmp_path / "results.duckdb")


def assert_whole(db, original, job_ids):
    with crowdcast.connect(db) as con, crowdcast.connect(original) as before:
        assert rows(con, HISTORY) == rows(before, HISTORY) != []
        assert rows(con, "show tables") == rows(before, "show tables")
        job_id = value(con, "select job_id from jobs")
        assert job_id in job_ids
        for table in ("tasks", "job_hourly", "job_forecasts", "job_effort", "job_completion"):
            assert value(con, f"select distinct job_id from {table}") == job_id


def assert_recovers(db, original, command):
    assert_whole(db, original, {"first"})
    succeed(*command)
    assert_whole(db, original, {"second"})


def run_patched(command, patch):
    """The CLI, after some Python that plants a fault."""
    script = f"{patch}\nimport sys, crowdcast.cli\nsys.exit(crowdcast.cli.main(sys.argv[1:]))"
    return run(BIN / "python", "-c", script, *command[1:])


@pytest.mark.parametrize("interface", ["cli", "dbt"])
def test_a_kill_at_any_moment_loses_nothing(db, original, tmp_path, interface):
    command = build_command(tmp_path, SECOND)
    if interface == "dbt":
        variables = f"{{crowdcast_tasks: tasks.csv, crowdcast_db: {db.name}}}"
        command = dbt_command(tmp_path, "build", "--no-partial-parse", "--vars", variables)
    rng = random.Random(interface)
    seconds, kills = 2.0, 0
    while kills < KILLS // 2:
        shutil.copy(original, db)
        with subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            if (kills % 2 == 0) == (interface == "cli"):
                time.sleep(rng.uniform(0, seconds))
            else:  # publishing is brief, and is where a kill could do harm
                while process.poll() is None and not db.with_suffix(".duckdb.draft").exists():
                    time.sleep(0.001)
                time.sleep(rng.uniform(0, 0.2))
            process.kill()
        kills += process.returncode == -signal.SIGKILL  # it may have finished first
        assert_whole(db, original, {"first", "second"})
        start = time.monotonic()
        succeed(*command, cwd=tmp_path)
        seconds = time.monotonic() - start
        assert_whole(db, original, {"second"})
        assert sorted(each.suffix for each in tmp_path.glob("*results.duckdb*")) == [
            ".duckdb",
            ".lock",
        ]


@pytest.mark.parametrize("stage", ["models", "publishing"])
def test_a_disk_that_takes_no_more_is_named(db, original, tmp_path, stage):
    """A limit on the size of files stands in for a full disk."""
    with duckdb.connect(db) as con:
        con.execute(
            "create schema mine; create table mine.large as select random() from range(5000000)"
        )
    limit = {"models": 200_000, "publishing": db.stat().st_size - 1}[stage]
    command = build_command(tmp_path, SECOND)
    done = subprocess.run(
        command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("crowdcast: File too large. Free some space")
    assert_recovers(db, original, command)


def test_an_input_that_changes_while_it_is_read_is_refused(db, original, tmp_path):
    command = build_command(tmp_path, SECOND)
    append_after_the_header_is_read = """
from crowdcast.inputs import loading
insert = loading.insert_rows
def append_first(name, table, *rest):
    with open(table.name, "a") as file:
        file.write("second,9999,c1,2024-03-03 16:3")
    insert(name, table, *rest)
loading.insert_rows = append_first
"""
    done = run_patched(command, append_after_the_header_is_read)
    assert done.returncode == 1
    assert "tasks.csv changed while it was read" in done.stderr
    assert_recovers(db, original, build_command(tmp_path, SECOND))


FAIL_FOR_THE_SMALL_JOB = """
from crowdcast_udfs.auto import distribution, effort
from crowdcast_udfs.quality import categories

def plant(module, name, is_small_job):
    function = getattr(module, name)
    setattr(module, name, lambda *given: 1 / 0 if is_small_job(*given) else function(*given))

plant(distribution, "study", lambda situation: len(situation.record.tasks) == 29)
plant(effort, "predict", lambda fitted, jobs: jobs["tokens"][0] == 7)
plant(categories, "chances", lambda votes: votes.n_items == 5)
"""


def test_functions_that_raise_for_one_job_spare_the_others(db, original, tmp_path):
    small, large = job_log("small", 30, first_hour=30, n_tokens=7), job_log("large", 60)
    for log, n_items in ((small, 5), (large, 50)):
        log[-1]["submitted_at"] = large[-1]["submitted_at"]
        for number, task in enumerate(log):
            task |= {"item_id": number % n_items, "label": "yes" if number % 7 else "no"}
    command = build_command(tmp_path, small + large)
    done = run_patched(command, FAIL_FOR_THE_SMALL_JOB)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("ZeroDivisionError") == 3
    assert "! small: The model auto raised an error" in done.stdout
    assert "1 fit_failed" in done.stdout

    con = crowdcast.connect(db)
    failures = {
        "job_forecasts": "status = 'failed'",
        "job_effort": "basis = 'failed'",
        "rejected_labels": "reason = 'fit_failed'",
    }
    for table, condition in failures.items():
        assert value(con, f"select distinct job_id from {table} where {condition}") == "small"
    assert value(con, "select count(*) from item_labels where job_id = 'large'") == 50
    assert value(con, "select count(*) from job_outlook where lower_bound < upper_bound") == 4
    assert rows(con, HISTORY) == rows(crowdcast.connect(original), HISTORY)
    unpatched = build(tmp_path, small + large)
    assert rows(unpatched, "from rejected_labels where reason = 'fit_failed'") == []


def test_nothing_reaches_the_network(tmp_path):
    refuse_sockets = """
import os, sys
os.environ.pop("DO_NOT_TRACK", None)
os.environ.pop("DBT_SEND_ANONYMOUS_USAGE_STATS", None)
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(77)
sys.addaudithook(watch)
"""
    command = build_command(tmp_path, SECOND)
    assert run_patched(command, refuse_sockets).returncode == 0
    variables = "{crowdcast_tasks: tasks.csv}"
    plain_dbt = f"{refuse_sockets}\nfrom dbt.cli.main import cli\ncli(sys.argv[1:])"
    arguments = dbt_command(tmp_path, "build", "--vars", variables)[1:]
    succeed(BIN / "python", "-c", plain_dbt, *arguments, cwd=tmp_path)
    lookup = f"{refuse_sockets}\nimport socket\nsocket.getaddrinfo('127.0.0.1', 0)"
    assert run(BIN / "python", "-c", lookup).returncode == 77
