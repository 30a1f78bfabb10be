"""Spread the rows of one batch over the cores: engines hand a UDF its heavy rows all at once."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Row = TypeVar("Row")
Result = TypeVar("Result")

CHUNKS_PER_THREAD = 8
# Also across the queries that dbt runs at once. A row may itself map rows, as `auto` does.
_one_at_a_time = threading.RLock()


def cores() -> int:
    """Spark tells a worker its share of the machine through OMP_NUM_THREADS."""
    if (stated := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return int(stated)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_rows(
    function: Callable[[Row], Result],
    rows: Sequence[Row],
    frees_gil: Callable[[Row], bool] = lambda _: True,
) -> list[Result]:
    """Rows that spend their time in Python go one by one: threads would double their cost."""
    results: dict[int, Result] = {}

    def run(numbers: Sequence[int]) -> None:
        results.update({number: function(rows[number]) for number in numbers})

    parallel = [number for number, row in enumerate(rows) if frees_gil(row)]
    if (threads := min(cores(), len(parallel))) > 1:
        n_chunks = threads * CHUNKS_PER_THREAD
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(run, (parallel[start::n_chunks] for start in range(n_chunks))))
    else:
        run(parallel)
    with _one_at_a_time:
        run([number for number in range(len(rows)) if number not in results])
    return [results[number] for number in range(len(rows))]
