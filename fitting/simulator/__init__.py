"""Simulated work, for what public logs lack: teams on shifts, and dense or long-lived crowds.

Only fitting uses it. The demo and the tests have simulators of their own.
"""

from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fitting.simulator.assignments import simulate_batches, simulate_shares
from fitting.simulator.crowds import simulate_crowd
from fitting.simulator.teams import simulate_team

FIRST_MONDAY = datetime(2019, 1, 7, tzinfo=UTC)
# Workplaces take these kinds in turn. A job's id starts with its kind.
KINDS = {
    "simulated teams": simulate_team,
    "simulated crowds": simulate_crowd,
    "simulated shares": simulate_shares,
    "simulated batches": simulate_batches,
}


def kind_of(job_id: str) -> str:
    return job_id.partition("-")[0]


def write_simulated(folder: Path, n_workplaces: int) -> dict[str, Path]:
    """As one set of inputs. No two workplaces share a person or a job type."""
    rng = np.random.default_rng(0)
    logs, jobs, calendar = [], [], []
    for number, (kind, simulate) in zip(range(n_workplaces), cycle(KINDS.items())):
        log = simulate(rng)
        place, monday = f"{kind}-{number}", FIRST_MONDAY + timedelta(weeks=number % 200)
        job_numbers, people = log.rows[:, :2].astype(int).T
        seconds = (monday.timestamp() + 3600 * log.rows[:, 2]).astype(np.int64)
        columns = {
            "job_id": pa.array([f"{place}-{job}" for job in job_numbers.tolist()], pa.string()),
            "contributor_id": pa.array(
                [f"{place}-{person}" for person in people.tolist()], pa.string()
            ),
            "submitted_at": pa.array(seconds, pa.timestamp("s", "UTC")),
        }
        logs.append(pa.table(columns))
        for job, done in zip(*np.unique(job_numbers, return_counts=True), strict=True):
            job_id = f"{place}-{job}"
            jobs.append(
                {"job_id": job_id, "job_type": place, "target_tasks": done + log.tasks_left[job]}
            )
            calendar += [
                {"starts_on": monday + timedelta(day), "job_id": job_id} for day in log.holidays
            ]
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        "tasks": folder / "tasks.parquet",
        "jobs": folder / "jobs.csv",
        "calendar": folder / "calendar.csv",
    }
    pyarrow.parquet.write_table(pa.concat_tables(logs), files["tasks"])
    pyarrow.csv.write_csv(pa.Table.from_pylist(jobs), files["jobs"])
    pyarrow.csv.write_csv(pa.Table.from_pylist(calendar), files["calendar"])
    return files
