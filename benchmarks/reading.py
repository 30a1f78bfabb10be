"""Reading a large clean CSV against a bare `read_csv`, and the memory that large exports need."""

import csv
import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb

from benchmarks import harness
from crowdcast.inputs.loading import load_input
from crowdcast.inputs.options import ReadOptions
from crowdcast.sql import literal

TEXT = "the city council said on Monday that a new bridge near the harbour opens in June " * 8


def best_seconds(read: Callable[[duckdb.DuckDBPyConnection], object]) -> float:
    times = []
    for _ in range(3):
        with duckdb.connect() as con:
            start = time.perf_counter()
            read(con)
            times.append(time.perf_counter() - start)
    return min(times)


def compare_with_bare_read(log: Path) -> None:
    bare = best_seconds(lambda con: con.execute(f"create table t as from read_csv({literal(log)})"))
    ours = best_seconds(lambda con: load_input(con, "tasks", str(log), "t", ReadOptions()))
    print(f"read_csv {bare:.2f} s, crowdcast {ours:.2f} s: {ours / bare:.2f}x")


def write_mturk(path: Path, size: int, title: str) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        file.write(title)
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        names = "HITId HITTypeId Reward AssignmentId WorkerId SubmitTime WorkTimeInSeconds"
        writer.writerow([*names.split(), "Input.text", "Answer.label", "Approve", "Reject"])
        for n in range(size // (len(TEXT) + 100)):
            when = time.strftime("%a %b %d %H:%M:%S PDT %Y", time.gmtime(1.65e9 + 2 * n))
            writer.writerow(
                [n // 3, n // 50_000, "$0.05", n, n % 997, when, 20 + n % 40, TEXT, n % 2]
            )


def write_label_studio(path: Path, size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for n in range(size // (len(TEXT) + 230)):
            annotation = {
                "id": n,
                "completed_by": n % 97,
                "created_at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1.65e9 + 2 * n)),
                "lead_time": 20.5 + n % 40,
                "result": [{"value": {"choices": [str(n % 2)]}}],
            }
            item = {
                "id": n,
                "project": n // 50_000,
                "data": {"text": TEXT},
                "annotations": [annotation],
            }
            file.write(("," if n else "[") + json.dumps(item))
        file.write("]")


def main() -> None:
    seed = harness.parser(__doc__).parse_args().seed
    exports: dict[str, Callable[[Path], None]] = {
        "mturk.csv": lambda path: write_mturk(path, 10**9, ""),
        "mturk-with-title.csv": lambda path: write_mturk(path, 10**9, "Batch results\n"),
        "label-studio.json": lambda path: write_label_studio(path, 10**9),
    }
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "tasks.csv")
        harness.write_simulated_log(log, 2_600_000, 51, seed)
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's
            pool.submit(compare_with_bare_read, log).result()
        log.unlink()
        for name, write in exports.items():
            write(export := Path(scratch, name))
            db = export.with_suffix(".duckdb")
            usage = harness.measure(harness.CROWDCAST, "refresh", "--tasks", export, "--db", db)
            print(
                f"{name}, {export.stat().st_size / 1e9:.2f} GB: {usage.seconds:.0f} s, {usage.peak_gb:.1f} GB"
            )
            export.unlink()


if __name__ == "__main__":
    main()
