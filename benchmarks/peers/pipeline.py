"""A default build's fits as a pandas and statsforecast script. Times a sample of the fits."""

import json
import random
import sys
import time
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.peers.fits import cpu_seconds

SAMPLE = 12


def hourly_series(tasks_path: str) -> list[Any]:
    tasks = pd.read_csv(tasks_path, engine="pyarrow").drop_duplicates(["job_id", "task_id"])
    tasks["submitted_at"] = pd.to_datetime(tasks["submitted_at"], utc=True)
    tasks["tokens"] = tasks["text_content"].str.count(" ") + 1
    tasks["hours"] = tasks["time_on_task_ms"].clip(lower=0) / 3.6e6
    return [
        job.resample("h", on="submitted_at").agg(
            hours=("hours", "sum"),
            tasks=("task_id", "size"),
            tokens=("tokens", "sum"),
            contributors=("contributor_id", "nunique"),
        )
        for _, job in tasks.groupby("job_id")
    ]


def main(tasks_path: str) -> None:
    start = time.perf_counter()
    jobs = hourly_series(tasks_path)
    preparation = time.perf_counter() - start
    windows = [
        (job[metric].to_numpy()[:cutoff], np.r_[np.zeros(24), job["contributors"][:cutoff]])
        for job in jobs
        for metric in ("hours", "tasks")
        for cutoff in range(50, len(job) - 23, 24)[-7:]
    ]
    cpu_seconds("holt_winters", windows[0][0])  # warm-up
    sampled = [
        cpu_seconds(model, y, regressor if model == "sarimax" else None) or 0.0
        for y, regressor in random.Random(0).sample(windows, SAMPLE)
        for model in ("holt_winters", "sarima", "sarimax")
    ]
    fits = sum(sampled) / SAMPLE * len(windows)
    print(json.dumps({"preparation": preparation, "fits": fits, "windows": len(windows)}))


if __name__ == "__main__":
    main(sys.argv[1])
