"""CPU time through `crowdcast_forecast` against statsforecast, and quality against statsmodels."""

import json
import tempfile
import warnings
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from statsmodels.tsa.statespace.sarimax import SARIMAX

import crowdcast
from benchmarks import harness
from crowdcast.sql import literal
from crowdcast_udfs.arrays import Floats

MODELS = ("holt_winters", "sarima")
REPEATS = 20  # our fits are too quick to time once


def cut_series(con: duckdb.DuckDBPyConnection, log: str, count: int, seed: int) -> list[Floats]:
    """The first 50 to 672 hours of `count` jobs, as tasks or as hours of work."""
    jobs = con.execute(f"""
        select list(clock_hour), list(n_tasks), list(coalesce(work, n_tasks))
        from (
            select job_id, epoch(submitted_at)::bigint // 3600 as clock_hour,
                count(*) as n_tasks, sum(greatest(time_on_task_ms, 1)) / 3.6e6 as work
            from {log} group by all
        )
        group by job_id having max(clock_hour) - min(clock_hour) >= 50 order by job_id
    """).fetchall()
    rng = np.random.default_rng(seed)
    series = []
    for index in rng.permutation(len(jobs))[:count]:
        hours, *metrics = jobs[index]
        y = np.bincount(np.array(hours) - min(hours), metrics[rng.integers(2)]).astype(float)
        series.append(y[: rng.integers(50, min(len(y), 672) + 1)])
    return series


def our_cpu_seconds(con: duckdb.DuckDBPyConnection, series: list[Floats], model: str) -> float:
    con.register("timed", pa.table({"y": series * REPEATS}))
    query = (
        f"create or replace table result as select crowdcast_forecast(y, '{model}', 24, 24) from"
    )
    con.execute(f"{query} (from timed limit 1)")
    start = harness.cpu_seconds()
    con.execute(f"{query} timed")
    return (harness.cpu_seconds() - start) / REPEATS


def is_as_good(con: duckdb.DuckDBPyConnection, y: Floats, model: str) -> bool:
    ((fit,),) = con.execute("select crowdcast_fit(?, ?, 24)", [y.tolist(), model]).fetchall()
    if fit["fitted_model"] != model:
        return False
    with warnings.catch_warnings(record=True):
        if model == "holt_winters":
            options = {"trend": "add", "damped_trend": True, "seasonal": "add"}
            theirs = ExponentialSmoothing(y, seasonal_periods=24, **options).fit()
            return bool(fit["sse"] <= 1.02 * theirs.sse)
        try:
            orders = {"order": (6, 1, 2), "seasonal_order": (2, 1, 0, 24)}
            loglik = SARIMAX(y, simple_differencing=True, **orders).fit(disp=False).llf
        except (np.linalg.LinAlgError, IndexError):
            return True  # statsmodels has no fit to compare with
        return bool(fit["loglik"] >= loglik - 1)


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("--logs", type=Path, help="a folder of */tasks.parquet")
    options.add_argument("--series", type=int, default=40, help="of each kind")
    options.add_argument("--models", nargs="+", choices=MODELS, default=MODELS)
    arguments = options.parse_args()
    con = duckdb.connect()
    crowdcast.register(con)
    n_jobs = arguments.series + 10
    con.register(
        "simulated", pa.concat_tables(harness.simulated_jobs(8000 * n_jobs, n_jobs, arguments.seed))
    )
    logs = {"simulated": "simulated"}
    if arguments.logs:
        logs["real"] = literal(arguments.logs / "*/tasks.parquet")

    print("| series | model | ours, ms | statsforecast, ms | ratio | as good as statsmodels |")
    for kind, log in logs.items():
        series = cut_series(con, log, arguments.series, arguments.seed)
        for model in arguments.models:
            with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
                json.dump([y.tolist() for y in series], file)
                file.flush()
                seconds = harness.run_peer(arguments.peer_python, "fits", file.name, model)
            both = [y for y, cost in zip(series, seconds, strict=True) if cost is not None]
            theirs = 1000 * sum(filter(None, seconds)) / len(both)
            ours = 1000 * our_cpu_seconds(con, both, model) / len(both)
            good = sum(is_as_good(con, y, model) for y in series)
            print(
                f"| {kind} | {model} | {ours:.3f} | {theirs:.1f} | {theirs / ours:.0f}x "
                f"| {good} of {len(series)} | (statsforecast fitted {len(both)})",
                flush=True,
            )


if __name__ == "__main__":
    main()
