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
from hypothesis import HealthCheck, settings

import crowdcast
from crowdcast.check import clean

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


def run(*command, cwd=None, env=None):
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
    assert done.returncode == 0, done.stdout + done.stderr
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


def read(*paths, jobs=None, **variables):
    """Load and clean without dbt. The connection has `used`, and `rejected` with reasons."""
    con = duckdb.connect()
    prefixed = {f"crowdcast_{name}": value for name, value in variables.items()}
    clean(
        con,
        prefixed | {"crowdcast_tasks": list(map(str, paths)), "crowdcast_jobs": jobs and str(jobs)},
    )
    con.execute(
        "create view rejected as from int_crowdcast__rejections join stg_crowdcast__tasks using (row_id)"
    )
    return con
