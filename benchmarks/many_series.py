"""10,000 simulated hourly series from Parquet to Holt-Winters forecasts, against statsforecast."""

import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet

import crowdcast
from benchmarks import harness
from crowdcast.sql import literal

N_SERIES, N_HOURS = 10_000, 336


def write_series(path: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    hours = np.arange(N_HOURS)
    rhythm = rng.uniform(0, 1, (N_SERIES, 1)) * np.sin(
        2 * np.pi * hours / 24 + rng.uniform(0, 7, (N_SERIES, 1))
    )
    drift = np.cumsum(rng.normal(0, 0.04, (N_SERIES, N_HOURS)), axis=1)
    counts = rng.poisson(np.exp(rng.uniform(1, 5, (N_SERIES, 1)) + rhythm + drift))
    table = {
        "unique_id": np.repeat(np.arange(N_SERIES), N_HOURS),
        "ds": np.tile(np.datetime64("2024-01-01", "us") + hours * np.timedelta64(1, "h"), N_SERIES),
        "y": counts.ravel().astype(float),
    }
    pyarrow.parquet.write_table(pa.table(table), path)


def main() -> None:
    arguments = harness.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_series(path := Path(scratch, "series.parquet"), arguments.seed)
        start = time.perf_counter()
        con = duckdb.connect()
        crowdcast.register(con)
        con.execute(f"""
            create table result as
            from crowdcast_forecast_table({literal(path)}, 'ds', 'y', group_by := ['unique_id'],
                grain := 'hour', model := 'holt_winters')
        """)
        ours = time.perf_counter() - start
        print(f"crowdcast: {ours:.1f} s, loading its kernels included", flush=True)
        theirs = harness.run_peer(arguments.peer_python, "many_series", path)
    print(f"statsforecast: {theirs:.0f} s; ratio {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
