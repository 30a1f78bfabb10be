"""Time each interface on logs of each shape. All are simulated, except those that --logs names."""

import json
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks import harness

# Three in four labels are the item's own class.
LABELLED = """
    select *, 'class ' || hash(job_id, item_id, if(hash(task_id, contributor_id) % 4 = 0, task_id, '')) % 3 as label
    from log
"""
FOUR_WEEKS = """
    select * replace (to_timestamp(1.6725312e9 + 671 * 3600e0 * (
        epoch(submitted_at) - min(epoch(submitted_at)) over job
    ) / (1 + max(epoch(submitted_at)) over job - min(epoch(submitted_at)) over job)) as submitted_at)
    from log window job as (partition by job_id)
"""
HOURLY = "{crowdcast_backtest_step: 1, crowdcast_backtest_windows: 1000}"
QUERY = "import crowdcast; crowdcast.connect().sql('from job_hourly order by tasks desc limit 1').fetchall()"
MACRO = """import crowdcast; crowdcast.connect().sql(
    "create table ahead as from crowdcast_forecast_table('tasks', 'submitted_at', 'work_ms', ['job_id'])"
)"""
FUNCTION = """import crowdcast; crowdcast.connect().sql(
    "create table ahead as select crowdcast_forecast(list(tasks order by hour_at), 'holt_winters', 24, 24)"
    " from job_hourly group by job_id"
)"""


@dataclass(frozen=True)
class Shape:
    n_tasks: int
    n_jobs: int
    launch_days: float = 600
    query: str = "from log"


SHAPES = {
    "1k": Shape(1_000, 3, launch_days=5),
    "260k": Shape(260_000, 51),
    "2.6M": Shape(2_600_000, 51),
    "26M": Shape(26_000_000, 510),
    "2.6M-labelled": Shape(2_600_000, 51, query=LABELLED),
    "26M-labelled": Shape(26_000_000, 510, query=LABELLED),
    # The thesis's 18 jobs of up to 671 hours. Here each has that many.
    "18-jobs": Shape(900_000, 18, 1, FOUR_WEEKS),
    # Launched together and cut off on the tenth day, so that nearly all are running.
    "2k-jobs": Shape(200_000, 2_000, 10, "from log where submitted_at < '2023-01-11'"),
    "20k-jobs": Shape(2_000_000, 20_000, 10, "from log where submitted_at < '2023-01-11'"),
}


def commands(inputs: dict[str, Path], scratch: Path) -> dict[str, list[object]]:
    """Each after `build` reads what that built."""
    flags = [part for name, path in inputs.items() for part in (f"--{name}", path)]
    variables = json.dumps({f"crowdcast_{name}": [str(path)] for name, path in inputs.items()})
    project = ["--project-dir", harness.ROOT, "--profiles-dir", harness.ROOT / "profiles"]
    return {
        "check": [harness.CROWDCAST, "check", inputs["tasks"]],
        "build": [harness.CROWDCAST, "build", *flags],
        "refresh": [harness.CROWDCAST, "refresh", *flags],
        "dbt": [
            harness.DBT,
            "build",
            *project,
            "--target-path",
            scratch,
            "--log-path",
            scratch,
            "--vars",
            variables,
        ],
        "report": [harness.CROWDCAST, "report"],
        "export": [harness.CROWDCAST, "export", "--format", "parquet"],
        "workbook": [harness.CROWDCAST, "export"],
        "connect": [sys.executable, "-c", QUERY],
        "function": [sys.executable, "-c", FUNCTION],
        "macro": [sys.executable, "-c", MACRO],
        "hourly": [harness.CROWDCAST, "build", *flags, "--vars", HOURLY],
        "spark": [harness.CROWDCAST, "build", "--target", "spark", *flags],
    }


def show(what: str, usage: harness.Usage) -> None:
    print(f"{what}: {usage.seconds:.1f} s, {usage.peak_gb:.1f} GB", flush=True)


def main() -> None:
    options = harness.parser(__doc__)
    interfaces = list(commands({"tasks": Path()}, Path()))
    options.add_argument("folder", type=Path, help="where the simulated logs are kept between runs")
    options.add_argument("--logs", type=Path, help="a folder of */tasks.parquet and */jobs.csv")
    options.add_argument("--shapes", nargs="*", choices=SHAPES, default=list(SHAPES))
    options.add_argument("--only", nargs="+", choices=interfaces, default=interfaces[:-2])
    options.add_argument(
        "--against", type=Path, metavar="CLONE", help="also build with that checkout's code"
    )
    arguments = options.parse_args()
    arguments.folder.mkdir(exist_ok=True)

    cases = {}
    for name in arguments.shapes:
        shape, log = SHAPES[name], arguments.folder.absolute() / f"{name}-{arguments.seed}.parquet"
        if not log.exists():
            sizes = (shape.n_tasks, shape.n_jobs, arguments.seed)
            harness.write_simulated_log(log, *sizes, shape.launch_days, shape.query)
        cases[name] = {"tasks": log}
    if logs := arguments.logs and arguments.logs.absolute():
        cases["real"] = {"tasks": logs / "*/tasks.parquet", "jobs": logs / "*/jobs.csv"}

    print(f"one dbt model: {harness.time_one_model():.1f} s", flush=True)
    for name, inputs in cases.items():
        with tempfile.TemporaryDirectory(dir=arguments.folder) as scratch:
            folder = Path(scratch).absolute()
            for interface, command in commands(inputs, folder).items():
                if interface in arguments.only:
                    show(f"{name}, {interface}", harness.measure(*command, cwd=folder))
            if clone := arguments.against and arguments.against.absolute():
                code = os.pathsep.join(str(clone / part) for part in (".", "udfs", "adapter"))
                command = [*commands(inputs, folder)["build"], "--db", "other.duckdb"]
                show(
                    f"{name}, build by {clone.name}",
                    harness.measure(*command, cwd=folder, env={"PYTHONPATH": code}),
                )


if __name__ == "__main__":
    main()
