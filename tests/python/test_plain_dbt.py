"""With dbt itself, only a whole and tested set of tables from one input is published."""

import shutil

import duckdb
import pytest
import yaml

import crowdcast
from support import BIN, ROOT, job_log, rows, run, succeed, value, write_csv

FIRST, SECOND = job_log("first", 3), job_log("second", 3)
VARS = "{crowdcast_tasks: tasks.csv, crowdcast_jobs: jobs.csv, crowdcast_alert_test: error}"
# It fails while the folder has a file named `broken`, and records the memory that dbt was given.
FRAGILE = """
{{ config(alias='fragile') }}
select if(count(*) > 0, error('broken'), current_setting('memory_limit')) as memory_limit
from glob('broke*'), {{ ref('crowdcast__job_effort') }}
"""


def dbt(project, *arguments, runner=succeed):
    without_unit_tests = {"DBT_EXCLUDE_RESOURCE_TYPES": "unit_test"}
    return runner(BIN / "dbt", *arguments, "--vars", VARS, cwd=project, env=without_unit_tests)


def published(project, query):
    with crowdcast.connect(project / "crowdcast.duckdb") as con:
        return rows(con, query)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    for name in ("models", "macros", "tests/data"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("dbt_project.yml", "selectors.yml"):
        shutil.copy(ROOT / name, project)
    profiles = yaml.safe_load((ROOT / "profiles.yml").read_text())
    profiles["crowdcast"]["outputs"]["duckdb"]["config_options"] = {"memory_limit": "777MiB"}
    (project / "profiles.yml").write_text(yaml.safe_dump(profiles))
    (project / "models/marts/crowdcast__fragile.sql").write_text(FRAGILE)
    write_csv(project / "tasks.csv", FIRST)
    write_csv(project / "jobs.csv", [{"job_id": "first"}])
    dbt(project, "build")
    (project / "saved").mkdir()
    for path in project.glob("*.duckdb"):
        shutil.copy(path, project / "saved")
    return project


@pytest.fixture
def project(built):
    """Built from the first log, and about to be given the second."""
    shutil.copytree(built / "saved", built, dirs_exist_ok=True)
    (built / "broken").unlink(missing_ok=True)
    write_csv(built / "tasks.csv", SECOND)
    write_csv(built / "jobs.csv", [{"job_id": "second"}])
    return built


def test_the_profiles_memory_limit_is_respected(project):
    assert published(project, "from fragile") == [("777.0 MiB",)]


def test_partial_runs_publish_nothing_and_say_so(project):
    before = (project / "crowdcast.duckdb").read_bytes()
    for command in (
        "build --empty",
        "run --select crowdcast__build_info",
        "run --select +crowdcast__tasks",
        "run",
    ):
        assert "published nothing" in dbt(project, *command.split()).stdout, command
        assert (project / "crowdcast.duckdb").read_bytes() == before, command


def test_a_retry_publishes_what_a_clean_build_would(project):
    (project / "broken").touch()
    assert dbt(project, "build", "--full-refresh", runner=run).returncode == 1
    assert published(project, "select job_id from jobs") == [("first",)]
    (project / "broken").unlink()
    succeed(BIN / "dbt", "retry", cwd=project)
    assert published(project, "select job_id from jobs") == [("second",)]
    history = "select job_id, count(*) from forecast_history group by 1 order by 1"
    assert published(project, history) == [("first", 288), ("second", 288)]


def test_a_failed_build_cannot_be_completed_from_another_reading_of_the_log(project):
    (project / "broken").touch()
    dbt(project, "build", runner=run)
    (project / "broken").unlink()
    write_csv(project / "tasks.csv", job_log("third", 3))
    done = dbt(project, "build", "--select", "+crowdcast__tasks", "crowdcast__fragile", runner=run)
    assert "published nothing" in done.stdout
    assert published(project, "select job_id from jobs") == [("first",)]


def test_a_failed_test_holds_the_results_back_but_an_alert_does_not(project):
    late = {"job_id": "second", "target_tasks": 99, "deadline_at": "2020-01-01"}
    write_csv(project / "jobs.csv", [late])
    failing = project / "tests/data/failing.sql"
    failing.write_text(
        "select * from {{ ref('crowdcast__job_lengths') }} union all by name select 1 as x"
    )
    done = dbt(project, "build", runner=run)
    assert "FAIL 1 crowdcast_no_job_alerts" in done.stdout
    assert published(project, "select job_id from jobs") == [("first",)]

    failing.write_text("select * from {{ ref('crowdcast__job_lengths') }} where false")
    assert run(BIN / "dbt", "retry", cwd=project).returncode == 1
    assert published(project, "select alert from job_alerts") == [("deadline_at_risk",)]


def test_the_docs_describe_the_work_file(project):
    dbt(project, "docs", "generate")
    assert "job_forecasts" in (project / "target/catalog.json").read_text()
    with duckdb.connect(project / "crowdcast_work.duckdb") as con:
        assert value(con, "select job_id from main_crowdcast.jobs") == "first"
