import sys

import pytest

from support import BIN, build, build_command, job_log, rows, run, succeed, value, write_csv


def test_the_demo_says_what_it_is_and_what_it_read(demo_run, demo):
    _, printed = demo_run
    assert "simulated" in printed
    for (job_id,) in rows(demo, "select job_id from job_completion"):
        assert f"\n{job_id} " in printed
    assert f"{value(demo, 'select count(*) from tasks'):,} used" in printed
    assert "As of 2025-03-14 15:" in printed
    statuses = rows(demo, "select distinct status from jobs order by 1")
    assert statuses == [("finished",), ("planned",), ("running",)]


@pytest.mark.parametrize(
    ("tasks", "variables", "message"),
    [
        (None, {}, "No input was given"),
        ("nowhere.csv", {}, "Found no tasks at nowhere.csv"),
        ([{"job_id": "a", "Done": "2024-01-01"}], {}, "Column `submitted_at` not found"),
        (job_log("a", 2), {"horizon": "1; drop"}, "crowdcast_horizon must be a whole number"),
        (job_log("a", 2), {"horizons": 3}, "There is no var crowdcast_horizons"),
        (job_log("a", 2), {"models": ["prophet"]}, "crowdcast_models must be one or more of"),
        (job_log("a", 2), {"as_of": "2024-02-30"}, "crowdcast_as_of must be"),
        (job_log("a", 2), {"timezone": "Mars"}, "crowdcast_timezone must be a zone name"),
    ],
)
def test_a_mistake_gets_one_clear_message(tmp_path, tasks, variables, message):
    done = run(*build_command(tmp_path, tasks, **variables))
    assert done.returncode == 1
    assert done.stderr.count(message) == 1
    assert "Traceback" not in done.stderr + done.stdout
    assert "macro" not in done.stderr
    assert not (tmp_path / "results.duckdb").exists()


def test_paths_and_names_stay_text(tmp_path):
    folder = tmp_path / "it's {{ 1 + 1 }} {% endraw %} [100%] 日本 😀"
    folder.mkdir()
    column = "when\"; {{ x }} '"
    path = write_csv(folder / "log {#.csv", [{"job_id": "{{ a }}'", column: "2024-03-01 10:00"}])
    con = build(
        folder, path, None, "--column", f"submitted_at={column}", "--timezone", "Asia/Tokyo"
    )
    assert rows(con, "select job_id, submitted_at::varchar from tasks") == [
        ("{{ a }}'", "2024-03-01 01:00:00+00")
    ]


def test_jobs_with_no_tasks_yet_still_build(tmp_path):
    (tmp_path / "empty.csv").write_text("job_id,submitted_at\n")
    con = build(tmp_path, tmp_path / "empty.csv", [{"job_id": "next"}])
    assert value(con, "select status from jobs") == "planned"


def test_help_loads_neither_dbt_nor_numba():
    imported = succeed(sys.executable, "-X", "importtime", BIN / "crowdcast", "--help").stderr
    modules = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "crowdcast.cli" in modules
    assert not modules & {"dbt", "numba"}


def test_a_name_that_the_locale_cannot_show_is_escaped(tmp_path):
    log = write_csv(tmp_path / "log.csv", job_log("Zoë", 2))
    done = succeed(BIN / "crowdcast", "check", log, env={"PYTHONIOENCODING": "ascii"})
    assert "Zo\\xeb" in done.stdout
