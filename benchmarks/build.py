"""A default build of a simulated log of the thesis's size, against pandas and statsforecast."""

import os
import tempfile
from pathlib import Path

from benchmarks import harness


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("--tasks", type=int, default=2_600_000)
    options.add_argument("--jobs", type=int, default=51)
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        log, db = Path(scratch, "tasks.csv"), Path(scratch, "results.duckdb")
        harness.write_simulated_log(log, arguments.tasks, arguments.jobs, arguments.seed)
        print(f"{arguments.tasks:,} tasks, {log.stat().st_size / 1e6:.0f} MB of CSV")
        ours = harness.measure(harness.CROWDCAST, "build", "--tasks", log, "--db", db)
        print(f"crowdcast build: {ours.seconds:.1f} s, {ours.peak_gb:.1f} GB")
        peer = harness.run_peer(arguments.peer_python, "pipeline", log)
    cores = os.cpu_count() or 1
    seconds = peer["preparation"] + peer["fits"] / cores
    print(
        f"pandas and statsforecast: {peer['preparation']:.0f} s to prepare, and {peer['fits']:.0f} "
        f"CPU s for {peer['windows']} windows (scaled up from a sample), shared by {cores} cores"
    )
    print(f"ratio: {seconds / ours.seconds:.0f}x")


if __name__ == "__main__":
    main()
