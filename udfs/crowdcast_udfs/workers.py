"""Share a large batch among processes. Threads cannot help rows that spend half their time in Python."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import cache, wraps
from pkgutil import resolve_name
from typing import cast

import pyarrow as pa

from crowdcast_udfs.parallel import cores

MANY_ROWS = 1000  # fewer are done before a process has started
ROWS_A_PART = 256
MOST_WORKERS = 8  # each takes about 0.3 GB
IDLE_SECONDS = 10
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Or else glibc would return each batch's arrays to the system, and fault them in again.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(2**27), "MALLOC_MMAP_THRESHOLD_": str(2**25)}
_starting = threading.Lock()

Function = Callable[..., pa.Array]


def _has_many_rows(first: pa.Array, *_: pa.Array) -> bool:
    return len(first) >= MANY_ROWS


def in_workers(function: Function, is_large: Callable[..., bool] = _has_many_rows) -> Function:
    """For a function of Arrow columns whose rows do not depend on each other."""
    name = f"{function.__module__}:{function.__name__}"

    @wraps(function)
    def call(*columns: pa.Array) -> pa.Array:
        if cores() == 1 or not is_large(*columns):
            return function(*columns)
        with _starting:
            workers = _workers()
        size = min(ROWS_A_PART, len(columns[0]) // MOST_WORKERS + 1)
        parts = [  # a slice would be sent with all of its column
            [pa.concat_arrays([each.slice(start, size)]) for each in columns]
            for start in range(0, len(columns[0]), size)
        ]
        try:
            return pa.concat_arrays(list(workers.map(_run, [name] * len(parts), parts)))
        except BrokenExecutor:
            _workers.cache_clear()
            raise MemoryError(
                "A process that fits models was killed, as happens when memory runs out."
            ) from None

    return call


@cache
def _workers() -> Executor:
    """Unlike the standard library's, these do not run the user's script again as they start."""
    from loky import ProcessPoolExecutor

    workers = ProcessPoolExecutor(
        min(cores(), MOST_WORKERS),
        timeout=IDLE_SECONDS,
        env=_ONE_CORE | _KEEP_MEMORY,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    return cast(Executor, workers)


def _end_with(parent: int) -> None:
    """A worker would otherwise outlive a build that was killed, waiting to hand its result over."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _run(name: str, columns: list[pa.Array]) -> pa.Array:
    return resolve_name(name)(*columns)
