"""Spread the rows of one batch over the cores: engines hand a UDF its heavy rows all at once."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Row = TypeVar("Row")
Result = TypeVar("Result")

CHUNKS_PER_THREAD = 8


def cores() -> int:
    """Spark tells a worker its share of the machine through OMP_NUM_THREADS."""
    if (stated := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return int(stated)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_rows(function: Callable[[Row], Result], rows: Sequence[Row]) -> list[Result]:
    threads = min(cores(), len(rows))
    if threads <= 1:
        return [function(row) for row in rows]
    size = -(-len(rows) // (threads * CHUNKS_PER_THREAD))

    def run_chunk(start: int) -> list[Result]:
        return [function(row) for row in rows[start : start + size]]

    with ThreadPoolExecutor(threads) as pool:
        chunks = pool.map(run_chunk, range(0, len(rows), size))
        return [result for chunk in chunks for result in chunk]
