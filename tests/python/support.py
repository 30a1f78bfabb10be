"""Build real databases from small logs."""

import csv
import json
import os
import subprocess
import sys
import sysconfig
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import crowdcast
import warm
from crowdcast.inputs.loading import load_input
from crowdcast.inputs.options import ReadOptions

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(sys.executable).parent
SHARED = Path(os.environ.get("CROWDCAST_TEST_DATA", ROOT.parent / "shared" / "data"))
START = datetime(2024, 3, 1, tzinfo=UTC)


EXAMPLES = int(os.environ.get("CROWDCAST_TEST_EXAMPLES", "60"))
SEEDED = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
fewer_examples = settings(SEEDED, max_examples=max(EXAMPLES // 50, 25))  # for those that load files


def at(hours):
    return START + timedelta(hours=hours)


def missing(tool):
    """`.ci/run` installs every tool, so there no test may be skipped for want of one."""
    refuse = pytest.fail if os.environ.get("CROWDCAST_TEST_ALL") else pytest.skip
    refuse(f"{tool} is not installed")


def run(*command, cwd=None, env=None, cold=False):
    """`cold` starts the program as a shell does, for settings that are read at its start."""
    if not cold and command[0] in [BIN / name for name in warm.PROGRAMS]:
        return warm.run(list(map(str, command)), cwd, env or {})
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        check=False,
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def bare_environment(folder):
    """A Python with our dependencies. The checkout stays out of reach, as .pth files do not nest."""
    succeed(sys.executable, "-m", "venv", "--without-pip", folder)
    site_packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/python"


def install(python, requirement):
    options = ("--no-deps", "--no-build-isolation", "--ignore-installed")
    succeed(python, "-m", "pip", "install", *options, requirement)


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def build_command(folder, tasks, jobs=None, *flags, **variables):
    """`tasks` and `jobs` are paths, or rows to write as CSV."""
    folder.mkdir(exist_ok=True)
    command = [BIN / "crowdcast", "build", "--db", folder / "results.duckdb", *flags]
    for name, given in {"tasks": tasks, "jobs": jobs}.items():
        if given:
            path = write_csv(folder / f"{name}.csv", given) if isinstance(given, list) else given
            command += [f"--{name}", path]
    prefixed = {f"crowdcast_{name}": value for name, value in variables.items()}
    return [*command, "--vars", json.dumps(prefixed, default=str)]


def dbt_command(folder, *arguments, profiles=ROOT / "profiles"):
    """Plain dbt on this checkout, writing nothing into it if it is run from `folder`."""
    places = (
        "--project-dir",
        ROOT,
        "--profiles-dir",
        profiles,
        "--target-path",
        folder,
        "--log-path",
        folder,
    )
    return [BIN / "dbt", *arguments, *places]


def build(folder, tasks, jobs=None, *flags, **variables):
    succeed(*build_command(folder, tasks, jobs, *flags, **variables))
    return crowdcast.connect(folder / "results.duckdb")


def rows(con, query):
    return con.execute(query).fetchall()


def value(con, query):
    ((result,),) = rows(con, query)
    return result


def daily_counts(hours, seed=0, level=6):
    rng = np.random.default_rng(seed)
    rhythm = 1 + 0.8 * np.sin(np.arange(hours) * 2 * np.pi / 24)
    return rng.poisson(level * rhythm * rng.gamma(8, 1 / 8, hours)).astype(float)


def job_log(job_id, hours, seed=0, first_hour=0, seconds=60, **columns):
    """Tasks with a daily rhythm, in every one of a job's first and last hours."""
    rng = np.random.default_rng(seed)
    counts = daily_counts(hours, seed).astype(int)
    counts[[0, -1]] += 1
    times = np.sort(np.repeat(np.arange(hours), counts) + rng.uniform(0, 0.99, counts.sum()))
    return [
        {
            "job_id": job_id,
            "task_id": number,
            "contributor_id": f"c{rng.integers(12)}",
            "submitted_at": at(first_hour + time),
            "time_on_task_ms": round(1000 * seconds * rng.lognormal(0, 0.3)),
            "n_tokens": 50,
            **columns,
        }
        for number, time in enumerate(times)
    ]


def read(*paths, name="tasks", **options):
    """The reader alone. Its rows are in `typed`."""
    con = duckdb.connect()
    load_input(con, name, list(map(str, paths)), "typed", ReadOptions(**options))
    return con.execute("set timezone = 'UTC'")


def clean(folder, *paths, **variables):
    """Real dbt, as far as the cleaned log. `used` has its rows with the names of their files."""
    folder.mkdir(exist_ok=True)
    given = {f"crowdcast_{name}": each for name, each in variables.items()}
    options = ("--vars", json.dumps(given | {"crowdcast_tasks": list(map(str, paths))}))
    command = dbt_command(folder, "run", "--select", "+crowdcast__rejected_tasks", *options)
    succeed(*command, cwd=folder)
    return duckdb.connect(folder / "crowdcast_work.duckdb").execute("""
        set search_path = 'main_crowdcast,main_crowdcast_internal'; set timezone = 'UTC';
        create view used as from core_crowdcast__task_rows anti join core_crowdcast__rejections using (row_id)
    """)
