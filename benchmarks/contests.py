"""Contest builds against a one-model dbt build, at ten times the size, and their accuracy."""

import json
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import crowdcast
from benchmarks import harness
from crowdcast.demo.contests import write_contests

NAMES = ("challenges", "participations")


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("data", type=Path, help="a folder with both inputs as Parquet")
    options.add_argument("days", nargs="+", help="the days to backtest")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, db = Path(scratch), Path(scratch, "results.duckdb")

        def build(title: str, files: dict[str, Path], *flags: str, **settings: object) -> None:
            inputs = [part for name in NAMES for part in (f"--{name}", files[name])]
            variables = json.dumps({f"crowdcast_{name}": value for name, value in settings.items()})
            usage = harness.measure(
                harness.CROWDCAST, "build", *inputs, *flags, "--db", db, "--vars", variables
            )
            print(f"{title}: {usage.seconds:.1f} s, {usage.peak_gb:.1f} GB", flush=True)

        print(f"one dbt model: {harness.time_one_model():.1f} s")
        given = {name: arguments.data / f"{name}.parquet" for name in NAMES}
        build("auto", given, contest_models="auto", contest_cutoffs=arguments.days)
        large = write_contests(folder, datetime(2024, 9, 1, tzinfo=UTC), 19_000, arguments.seed)
        build("auto, 19,000 simulated challenges", large, contest_models="auto")
        build("every analysis", given, "--selector", "explore", contest_cutoffs=arguments.days)
        con = crowdcast.connect(db)
        for table in ("participation_accuracy", "recommendation_accuracy", "contest_comparisons"):
            con.sql(f"from {table} order by all").show(max_width=200)


if __name__ == "__main__":
    main()
