"""What `auto` costs for one live job: its 24 hours, days, weeks, finish time, deadline and advice."""

import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet

import crowdcast
from benchmarks import harness
from crowdcast.demo.crowd import JobPlan, simulate_tasks
from crowdcast.demo.team import Assignment, Person, Squad, simulate_squad
from fitting.warehouse import Warehouse

NOW = datetime(2024, 3, 6, 11, 20, tzinfo=UTC)
N_JOBS, COPIES = 40, 25
COLUMNS = ["job_id", "contributor_id", "submitted_at"]

LIVE = "select max(crowdcast_foresee([member], null)[1].finish_p50) from repeated"


def simulated(kind: str, number: int) -> pa.Table:
    job_id, days = f"{kind}-{number}", 3 + number
    if kind == "crowd":
        return simulate_tasks(JobPlan(job_id, NOW - timedelta(days / 3), 20_000, days), NOW, number)
    people = [Person(f"{job_id}-{each}") for each in range(2 + number % 12)]
    squad = Squad(people, [Assignment(job_id, 20_000, 8)], date(2024, 3, 4) - timedelta(days))
    return simulate_squad(squad, NOW, number)


def main() -> None:
    harness.parser(__doc__).parse_args()
    log = pa.concat_tables(
        simulated(kind, number).select(COLUMNS)
        for kind in ("team", "crowd")
        for number in range(N_JOBS)
    )
    jobs = pa.table(
        {
            "job_id": log["job_id"].unique(),
            "target_tasks": [20_000] * 2 * N_JOBS,
            "deadline_at": [NOW + timedelta(20)] * 2 * N_JOBS,
        }
    )
    with tempfile.TemporaryDirectory() as scratch:
        files = {name: Path(scratch, f"{name}.parquet") for name in ("tasks", "jobs")}
        pyarrow.parquet.write_table(log, files["tasks"])
        pyarrow.parquet.write_table(jobs, files["jobs"])
        warehouse = Warehouse(Path(scratch), files | {"as_of": NOW})
        warehouse.run("--select", "+int_crowdcast__asked_windows")
        situations = warehouse.query(
            "select member, member.terms.job_id from int_crowdcast__asked_windows where purpose = 'live'"
        )
    con = duckdb.connect()
    crowdcast.register(con)
    con.register("situations", situations)
    for kind in ("team", "crowd"):
        con.execute(
            f"create or replace table repeated as from situations, range({COPIES}) where job_id ^@ '{kind}'"
        )
        (n_jobs,) = con.execute("select count(*) from repeated").fetchall()[0]
        runs = []
        for _ in range(4):  # the first loads the kernels
            wall, cpu = time.perf_counter(), harness.cpu_seconds()
            con.execute(LIVE).fetchall()
            runs.append((time.perf_counter() - wall, harness.cpu_seconds() - cpu))
        wall, cpu = min(runs)
        print(
            f"{kind}: {1e3 * cpu / n_jobs:.2f} ms of CPU a job, {1e3 * wall / n_jobs:.2f} ms on the clock"
        )


if __name__ == "__main__":
    main()
