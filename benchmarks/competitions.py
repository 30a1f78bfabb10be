"""The any-table `auto` on forecasting competitions: its error, and its CPU time against statsforecast."""

from pathlib import Path

import duckdb

import crowdcast
from benchmarks import harness
from crowdcast.sql import literal, one_row

# The end of a file's name: its grain, and the lag of the naive forecast that scales the error.
SPACINGS = {
    "hourly": ("hour", 24),
    "daily": ("day", 7),
    "weekly": ("week", 1),
    "monthly": ("month", 12),
    "quarterly": ("quarter", 4),
    "yearly": ("year", 1),
}
PEERS = {"m3_monthly": "AutoETS", "m4_hourly": "MSTL"}
SCORES = """
    with naive as (
        select series_id, avg(step) as error
        from (select series_id, abs(y - lag(y, {lag}) over (partition by series_id order by period)) as step from past)
        group by series_id
    )
    select avg(abs(forecast - y) / error), avg((y between lower_bound and upper_bound)::int)
    from (select *, row_number() over (partition by series_id order by period) as horizon from rows where is_test)
    join issued using (series_id, horizon) join naive using (series_id)
"""


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument(
        "folder",
        type=Path,
        help="of files such as m3_monthly.parquet: series_id, period, y, is_test",
    )
    arguments = options.parse_args()
    con = duckdb.connect()
    crowdcast.register(con)
    con.execute(
        "select crowdcast_forecast(list(sin(n * n)), 'auto', 1, 1) from range(50) as warm_up(n)"
    )
    for path in sorted(arguments.folder.glob("*.parquet")):
        grain, lag = SPACINGS[path.stem.split("_")[-1]]
        con.execute(f"create or replace table rows as from {literal(path)}")
        con.execute("create or replace table past as from rows where not is_test")
        (horizon,) = one_row(
            con, "select count(*) from rows where is_test group by series_id limit 1"
        )
        start = harness.cpu_seconds()
        con.execute(f"""
            create or replace table issued as from crowdcast_forecast_table(
                'past', 'period', 'y', group_by := ['series_id'], grain := '{grain}', horizon := {horizon},
                fill := 'interpolate'
            )
        """)
        seconds = harness.cpu_seconds() - start
        mase, coverage = one_row(con, SCORES.format(lag=lag))
        print(
            f"{path.stem}: MASE {mase:.3f}, coverage {coverage:.2f}, {seconds:.2f} s of CPU",
            flush=True,
        )
        if peer := PEERS.get(path.stem):
            theirs = harness.run_peer(arguments.peer_python, "competition", path, peer, horizon)
            print(f"  {peer}: {theirs:.1f} s, {theirs / seconds:.0f}x", flush=True)


if __name__ == "__main__":
    main()
