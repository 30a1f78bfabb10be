"""Installing the Python package, from a wheel or a git URL."""

import shutil
import sysconfig
from pathlib import Path

import pytest

import crowdcast
from support import (
    bare_environment,
    install,
    job_log,
    succeed,
    value,
    write_csv,
)

COUNT_COMPILATIONS = """
import crowdcast
from crowdcast_udfs.kernels.holt_winters import fit_and_forecast
query = "select crowdcast_fit(list(tasks), 'holt_winters', 24).status from job_hourly"
con = crowdcast.connect().execute("set enable_progress_bar = false")
print(con.sql(query).fetchall()[0][0], len(fit_and_forecast.stats.cache_misses))
"""


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("route", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_install_runs_from_any_folder_and_leaves_site_packages_alone(
    repository, wheel, tmp_path, route
):
    environment = tmp_path / "venv"
    install(
        bare_environment(environment), wheel if route == "wheel" else f"git+{repository.as_uri()}"
    )
    site_packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))

    work = tmp_path / "work"
    work.mkdir()
    where = "import crowdcast.layout as p; print(p.project_dir())"
    assert str(site_packages) in succeed(environment / "bin/python", "-c", where, cwd=work).stdout
    kernels = site_packages / "crowdcast_udfs/kernels"
    if (
        route == "git"
    ):  # a file in the cache's place blocks it as a read-only install does, even for root
        shutil.rmtree(kernels / "__pycache__")
        (kernels / "__pycache__").touch()
    installed = files_in(site_packages)
    write_csv(work / "log.csv", job_log("a", 80))
    # With only a closed job, nothing waits for the kernels of auto to be compiled a second time.
    write_csv(
        work / "jobs.csv", [{"job_id": "a", "closed_at": "2024-03-02" if route == "git" else None}]
    )
    home = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    succeed(
        environment / "bin/crowdcast",
        "build",
        "--tasks",
        "log.csv",
        "--jobs",
        "jobs.csv",
        "--vars",
        "{crowdcast_models: holt_winters}",
        cwd=work,
        env=home,
    )
    con = crowdcast.connect(work / "crowdcast.duckdb")
    assert value(con, "select bool_and(status = 'ok') from job_backtests")
    assert value(con, "select count(*) from forecasts") == (24 if route == "wheel" else 0)
    assert files_in(site_packages) == installed

    def compilations(env):
        return succeed(
            environment / "bin/python", "-c", COUNT_COMPILATIONS, cwd=work, env=env
        ).stdout

    assert compilations(home) == "ok 0\n"
    if route == "git":
        assert compilations({"XDG_CACHE_HOME": str(work / "log.csv")}) == "ok 1\n"
