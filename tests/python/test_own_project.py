"""crowdcast as a package of another dbt project, installed with `dbt deps`."""

import re
import shlex
import shutil

import duckdb
import pyarrow.parquet as pq
import pytest

import crowdcast
from support import BIN, ROOT, rows, run, succeed, value


class Project:
    def __init__(self, folder, repository):
        self.folder, self.repository = folder, repository
        self.db = folder / "warehouse.duckdb"

    def dbt(self, *arguments, runner=succeed, **env):
        env["CROWDCAST_REPOSITORY"] = self.repository.as_uri()
        return runner(BIN / "dbt", *arguments, cwd=self.folder, env=env)

    def rows(self, query):
        with duckdb.connect(self.db) as con:
            return rows(con, query)


@pytest.fixture(scope="module")
def built(repository, tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/consumer", tmp_path_factory.mktemp("own") / "project")
    project = Project(folder, repository)
    project.dbt("deps")
    project.dbt("compile")
    assert project.rows("from duckdb_tables()") == []
    project.dbt("build")
    shutil.copytree(folder / "target", folder / "production")
    shutil.copy(project.db, folder / "production")
    return project


@pytest.fixture
def project(built):
    shutil.copy(built.folder / "production/warehouse.duckdb", built.db)
    return built


def test_it_reads_an_ephemeral_model_and_an_external_source(project):
    assert not (project.folder / "crowdcast.duckdb").exists()
    with duckdb.connect(project.db) as con:
        assert value(con, "from jobs") == "mine"
        next_days = "select list(round(forecast, -1) order by horizon) from sales_forecast where store = 'sound'"
        assert value(con, next_days) == [100, 110, 120]
        assert rows(con, "select n_tasks, target_tasks from main_crowdcast.jobs") == [(300, 400)]
        assert rows(con, "select distinct tasks from main_crowdcast.job_hourly") == [(3,)]
        assert value(con, "select round(median(forecast)) from main_crowdcast.job_forecasts") == 3


def test_the_marts_schema_holds_marts_alone_and_every_column_has_its_comment(project):
    columns = project.rows(
        "select table_name, comment from duckdb_columns() where schema_name = 'main_crowdcast'"
    )
    assert len(columns) > 400
    assert [name for name, comment in columns if "crowdcast" in name or not comment] == []


def test_the_report_and_a_notebook_find_the_marts(project):
    succeed(BIN / "crowdcast", "report", "--db", project.db)
    assert "batch-1" in project.db.with_suffix(".html").read_text("utf-8")
    with crowdcast.connect(project.db) as con:
        assert value(con, "select n_tasks from jobs") == value(
            con, "select count(*) from raw_tasks"
        )


def test_the_parquet_files_hold_what_the_marts_do(project):
    marts = project.rows(
        "select table_name, estimated_size from duckdb_tables() where schema_name = 'main_crowdcast'"
    )
    files = (project.folder / "for_bi").iterdir()
    assert {path.stem: pq.read_metadata(path).num_rows for path in files} == dict(marts)


def test_an_empty_build_keeps_the_history_and_the_parquet_files(project):
    history = project.rows("from main_crowdcast.forecast_history order by all")
    done = project.dbt("build", "--empty", "--full-refresh", "--select", "+package:crowdcast")
    assert "published nothing" in done.stdout
    assert project.rows("from main_crowdcast.tasks") == []
    assert project.rows("from main_crowdcast.forecast_history order by all") == history != []
    assert pq.read_metadata(project.folder / "for_bi/tasks.parquet").num_rows == 300


def test_a_ci_schema_can_defer_to_production_or_clone_it(project):
    on_ci = ("--target", "ci", "--state", "production")
    project.dbt("build", *on_ci, "--defer", "--select", "stg_crowdcast__tasks", "crowdcast__tasks")
    assert project.rows("select count(*) from ci_crowdcast.tasks") == [(300,)]
    project.dbt("clone", *on_ci, "--full-refresh")
    assert project.rows("select count(*) from ci_crowdcast.forecasts") == [(24,)]
    with pytest.raises(crowdcast.CrowdcastError, match="ci_crowdcast, main_crowdcast"):
        crowdcast.connect(project.db)
    with crowdcast.connect(project.db, "ci_crowdcast") as con:
        assert value(con, "select n_tasks from jobs") == 300


def test_the_documented_hourly_run_sees_a_stall_and_no_other_works_backtests(project):
    (recipe,) = re.findall(
        r"^dbt (build --exclude tag:backtest[^#\n]*)",
        (ROOT / "docs/running.md").read_text("utf-8"),
        re.MULTILINE,
    )
    assert project.rows("from main_crowdcast.job_backtests")
    project.rows("create table main_crowdcast.autocorrelations as select 'now switched off'")
    project.dbt(*shlex.split(recipe), MINUTES_LATER="7")
    assert ("stalled",) in project.rows("select alert from main_crowdcast.job_alerts")
    assert project.rows("from main_crowdcast.job_backtests") == []
    assert project.rows("from main_crowdcast.autocorrelations") == []
    assert project.rows("from main_crowdcast.forecast_history_accuracy") == []
    issues = "select count(distinct issued_at) from main_crowdcast.forecast_history"
    assert project.rows(issues) == [(2,)]


def test_without_the_plugin_it_says_what_to_add(project):
    refused = project.dbt("build", "--target", "without_plugin", runner=run)
    assert refused.returncode != 0
    assert "module: crowdcast.plugin" in refused.stdout
