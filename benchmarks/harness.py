"""What the benchmarks share: their options, simulated logs, and running other programs."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import psutil
import pyarrow as pa

from crowdcast.demo.crowd import JobPlan, simulate_tasks
from crowdcast.sql import literal

ROOT = Path(__file__).resolve().parent.parent
CROWDCAST = Path(sys.executable).with_name("crowdcast")
DBT = CROWDCAST.with_name("dbt")


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_gb: float
    cpu_seconds: float


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--peer-python", default=str(ROOT / ".venv-peers/bin/python"))
    options.add_argument("--seed", type=int, default=1)
    return options


def run_peer(python: str, module: str, *arguments: object) -> Any:
    command = [python, "-m", f"benchmarks.peers.{module}", *map(str, arguments)]
    # More BLAS threads only add to the peer's CPU time on series this small.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))


def measure(
    *command: object, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> Usage:
    """Its memory includes that of the processes that it starts."""
    start = time.perf_counter()
    process = psutil.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=cwd,
        env=os.environ | dict(env or {}),
    )
    peak, ended = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(each.memory_info().rss for each in [process, *process.children(True)])
                )

    threading.Thread(target=watch, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    ended.set()
    if status:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    seconds = time.perf_counter() - start
    return Usage(seconds, max(peak / 1e9, usage.ru_maxrss / 1e6), usage.ru_utime + usage.ru_stime)


def cpu_seconds() -> float:
    """So far, with those of the workers that large batches go to."""
    return time.process_time() + sum(
        sum(each.cpu_times()[:2]) for each in psutil.Process().children()
    )


def time_one_model() -> float:
    """What dbt itself costs: a cold build of a project that has one model."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "models").mkdir()
        (folder / "models/one.sql").write_text("select 1 as one")
        (folder / "dbt_project.yml").write_text(
            "{name: one, profile: one, flags: {send_anonymous_usage_stats: false}}"
        )
        (folder / "profiles.yml").write_text("one: {target: own, outputs: {own: {type: duckdb}}}")
        return measure(DBT, "build", "--project-dir", folder, "--profiles-dir", folder).seconds


def simulated_jobs(
    n_tasks: int, n_jobs: int, seed: int, launch_days: float = 600
) -> Iterator[pa.Table]:
    """Jobs of uneven size that last from two days to four weeks, as the thesis's do."""
    rng = np.random.default_rng(seed)
    shares = rng.lognormal(0, 0.8, n_jobs)
    start = datetime(2023, 1, 1, tzinfo=UTC)
    for number, share in enumerate(shares / shares.sum()):
        plan = JobPlan(
            job_id=f"job-{number:05}",
            launch_at=start + timedelta(days=rng.uniform(0, launch_days)),
            target_tasks=max(round(n_tasks * share), 10),
            days=rng.uniform(1.5, 14),
            tokens_per_task=int(rng.integers(10, 60)),
        )
        yield simulate_tasks(plan, until=datetime.now(UTC), seed=seed * n_jobs + number)


def write_simulated_log(
    path: Path,
    n_tasks: int,
    n_jobs: int,
    seed: int,
    launch_days: float = 600,
    query: str = "from log",
) -> None:
    """In a process of its own, as a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write_log, path, query, n_tasks, n_jobs, seed, launch_days).result()


def _write_log(path: Path, query: str, *shape: Any) -> None:
    with duckdb.connect() as con:
        con.register("log", pa.concat_tables(simulated_jobs(*shape)))
        con.execute(f"set timezone = 'UTC'; copy ({query}) to {literal(path)}")


def print_table(title: str, result: duckdb.DuckDBPyRelation) -> None:
    print(f"\n{title}\n\n| {' | '.join(result.columns)} |")
    for row in result.fetchall():
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")
