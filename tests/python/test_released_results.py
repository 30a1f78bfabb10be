"""A results file of release 0.1.0 (commit 5b553ba), with two builds' history and a user's objects."""

import lzma
import sys

import duckdb
import pytest

import crowdcast
from support import BIN, ROOT, at, build, build_command, job_log, missing, rows, succeed, value

OLD_DUCKDB = ROOT / ".venv/duckdb-1.1"  # `make test` puts it there
HISTORY = "from forecast_history order by all"
OWN_OBJECTS = (
    "from notes order by all",
    "from replies",
    "from results.mine.tasks",
    "select twice(21)",
    "select job_id from my_jobs",
    "select comment from duckdb_columns() where table_name = 'notes'",
    "select comment, index_count from duckdb_tables() where table_name = 'notes'",
)


def released_file(folder):
    path = folder / "results.duckdb"
    path.write_bytes(lzma.decompress((ROOT / "tests/released/format-1.xz").read_bytes()))
    return path


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    before = crowdcast.connect(released_file(tmp_path_factory.mktemp("before")))
    released_file(folder)
    return folder, before, build(folder, job_log("a", 110), models=["persistence", "auto"])


def test_it_keeps_its_whole_history_and_scores_it(rebuilt):
    _, before, after = rebuilt
    assert len(rows(before, HISTORY)) == 192
    assert rows(after, "describe forecast_history") == rows(before, "describe forecast_history")
    old_rows = f"from forecast_history where cutoff_at < '{at(109)}' order by all"
    assert rows(after, old_rows) == rows(before, HISTORY)
    assert len(rows(after, HISTORY)) == 192 + 96
    assert value(after, "select min(n_windows) from forecast_history_accuracy") == 2


def test_it_keeps_the_users_own_objects(rebuilt):
    _, before, after = rebuilt
    for query in OWN_OBJECTS:
        assert rows(after, query) == rows(before, query) != [], query


def test_it_makes_a_report_as_it_is(tmp_path):
    succeed(BIN / "crowdcast", "report", "--db", released_file(tmp_path))
    assert "Inside 80% range" in (tmp_path / "results.html").read_text("utf-8")


def test_duckdb_1_1_reads_it_once_rebuilt_and_a_new_file_too(rebuilt, demo_run):
    if not OLD_DUCKDB.exists():
        missing("DuckDB 1.1")
    script = """
import duckdb, sys
con = duckdb.connect(sys.argv[1], read_only=True)
tables = con.execute("select schema_name, table_name from duckdb_tables()").fetchall()
counts = [con.execute(f"select count(*), max(hash(t)) from {a}.{b} as t").fetchone()[0] for a, b in tables]
print(duckdb.__version__[:3], sum(counts))
"""
    for path in (rebuilt[0] / "results.duckdb", demo_run[0] / "crowdcast_demo.duckdb"):
        old = succeed(sys.executable, "-c", script, path, env={"PYTHONPATH": str(OLD_DUCKDB)})
        new = succeed(sys.executable, "-c", script, path)
        assert old.stdout.split() == ["1.1", new.stdout.split()[1]]


def test_a_table_that_the_old_format_cannot_hold_is_kept_in_the_new(tmp_path):
    with duckdb.connect(released_file(tmp_path)) as con:
        con.execute("create table modern as select 7::variant as anything")
    done = succeed(*build_command(tmp_path, job_log("a", 3), models="persistence"))
    assert "keeps storage version" in done.stderr
    con = crowdcast.connect(tmp_path / "results.duckdb")
    assert rows(con, "select anything::int, n_tasks from modern, jobs") == [
        (7, len(job_log("a", 3)))
    ]
