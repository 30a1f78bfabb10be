"""Simulated jobs, for what public logs lack: density, pauses, and months of steady work."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from crowdcast.demo.crowd import JobPlan, simulate_tasks

N_JOBS = 600


def _plan(job_id: str, start: datetime, rng: np.random.Generator) -> JobPlan:
    steady = rng.random() < 0.4
    return JobPlan(
        job_id,
        launch_at=start + timedelta(days=rng.uniform(0, 900)),
        target_tasks=int(10 ** rng.uniform(2.5 if steady else 1.6, 5)),
        days=10 ** (rng.uniform(0.6, 2) if steady else rng.uniform(0.2, 1.3)),
        tokens_per_task=int(rng.integers(10, 60)),
        tasks_per_session=10 ** rng.uniform(0.3, 1.6),
        pauses=int(rng.poisson(0.3 if steady else 0.8)),
        steady=steady,
        habit=min(rng.uniform(0.2, 1.4), 1),
        weekend_share=float(rng.choice([0, 0.5, 1, 1]) if steady else 1),
    )


def write_simulated(folder: Path) -> tuple[Path, Path]:
    rng = np.random.default_rng(0)
    start = datetime(2020, 1, 1, tzinfo=UTC)
    plans = [_plan(f"simulated-{number}", start, rng) for number in range(N_JOBS)]
    logs = [
        simulate_tasks(plan, start + timedelta(days=1500), seed).drop_columns("text_content")
        for seed, plan in enumerate(plans)
    ]
    jobs = [
        {"job_id": plan.job_id, "job_type": number % 40, "target_tasks": len(log)}
        for number, (plan, log) in enumerate(zip(plans, logs, strict=True))
    ]
    folder.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pa.concat_tables(logs), folder / "tasks.parquet")
    pyarrow.csv.write_csv(pa.Table.from_pylist(jobs), folder / "jobs.csv")
    return folder / "tasks.parquet", folder / "jobs.csv"
