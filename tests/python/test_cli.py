import re
import sys

import pytest

import crowdcast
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
    done = succeed(*build_command(tmp_path, tmp_path / "empty.csv", [{"job_id": "next"}]))
    assert len(done.stderr.splitlines()) < 5  # it may be a cron mail
    con = crowdcast.connect(tmp_path / "results.duckdb")
    assert value(con, "select status from jobs") == "planned"


def test_help_loads_neither_dbt_nor_numba():
    imported = succeed(sys.executable, "-X", "importtime", BIN / "crowdcast", "--help").stderr
    modules = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "crowdcast.cli" in modules
    assert not modules & {"dbt", "numba"}


def test_a_name_that_the_locale_cannot_show_is_escaped(tmp_path):
    log = write_csv(tmp_path / "log.csv", job_log("Zoë", 2))
    done = succeed(BIN / "crowdcast", "check", log, env={"PYTHONIOENCODING": "ascii"}, cold=True)
    assert "Zo\\xeb" in done.stdout


def test_check_follows_the_settings_of_a_build(tmp_path):
    log = job_log("a", 5)
    log[-1]["time_on_task_ms"] = 77 * 3.6e6  # a tab left open
    command = (BIN / "crowdcast", "check", write_csv(tmp_path / "log.csv", log))
    hours = re.search(r"Time on task: (\S+) hours", succeed(*command).stdout)[1]
    assert float(hours) == pytest.approx(len(log) / 60, rel=0.15)
    assert "1 thesis_too_slow" in succeed(*command, "--vars", "{crowdcast_preset: thesis}").stdout
    assert "There is no var" in run(*command, "--vars", "{crowdcast_presets: thesis}").stderr
