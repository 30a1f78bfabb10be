"""False alarms on clean simulated series, and the planted jumps that are caught by length of history."""

from collections.abc import Callable

import duckdb
import numpy as np
import pyarrow as pa

import crowdcast
from benchmarks import harness

N_SERIES, N_POINTS, HISTORIES = 40, 600, (14, 28, 56, 200)
JUMP = 1.3  # six times the noise of the daily series
DAY, WEEK = 1 + 0.85 * np.sin(np.arange(24) * np.pi / 12), np.array([1, 1, 1.1, 1.1, 1.3, 0.6, 0.4])
KINDS: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "hourly counts": lambda rng, n: rng.poisson(100 * np.resize(DAY, n)),
    "hourly small counts": lambda rng, n: rng.poisson(3 * np.resize(DAY, n)),
    "hourly amounts": lambda rng, n: 100 * np.resize(DAY, n) * rng.lognormal(0, 0.2, n),
    "daily sales": lambda rng, n: (
        (500 + np.arange(n)) * np.resize(WEEK, n) * rng.lognormal(0, 0.05, n)
    ),
    "daily random walk": lambda rng, n: rng.normal(0, 1, n).cumsum(),
    "daily sparse demand": lambda rng, n: (rng.random(n) < 0.2) * rng.poisson(5, n),
}


def judge(con: duckdb.DuckDBPyConnection, series: np.ndarray, unit: str, score: str) -> float:
    n_series, n = series.shape
    times = np.datetime64("2024-01-01", "s") + np.arange(n) * np.timedelta64(
        3600 if unit == "hour" else 86400, "s"
    )
    columns = {
        "id": np.arange(n_series).repeat(n),
        "t": np.tile(times, n_series),
        "y": series.ravel(),
    }
    con.register("given_rows", pa.table(columns))
    judged = "crowdcast_anomalies_table('given_rows', 't', 'y', group_by := ['id'])"
    return float(
        con.sql(f"select avg(flag::int) from (select {score} as flag from {judged})").fetchall()[0][
            0
        ]
        or 0
    )


def main() -> None:
    rng = np.random.default_rng(harness.parser(__doc__).parse_args().seed)
    con = duckdb.connect()
    crowdcast.register(con)
    for name, kind in KINDS.items():
        series = np.array([kind(rng, N_POINTS) for _ in range(N_SERIES)], float)
        share = judge(con, series, "hour" if name.startswith("hourly") else "day", "is_anomaly")
        print(f"{name}: {share:.1%} flagged at 99%")
    is_last = "if(period = max(period) over (), coalesce(is_anomaly, false), null)"
    for n in HISTORIES:
        series = np.array([KINDS["daily sales"](rng, n + 1) for _ in range(5 * N_SERIES)])
        series[:, -1] *= JUMP
        print(f"after {n} days: {judge(con, series, 'day', is_last):.0%} of jumps caught")


if __name__ == "__main__":
    main()
