"""Share a large batch among processes. Threads cannot help rows that spend half their time in Python."""

from collections.abc import Callable
from functools import wraps
from pkgutil import resolve_name

import pyarrow as pa

from crowdcast_udfs.parallel import cores

MANY_ROWS = 1000  # fewer are done before a process has started
ROWS_A_PART = 256
MOST_WORKERS = 8  # each takes about 0.3 GB
IDLE_SECONDS = 10
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Function = Callable[..., pa.Array]


def in_workers(function: Function) -> Function:
    """For a function of Arrow columns whose rows do not depend on each other."""
    name = f"{function.__module__}:{function.__name__}"

    @wraps(function)
    def call(*columns: pa.Array) -> pa.Array:
        if len(columns[0]) < MANY_ROWS or cores() == 1:
            return function(*columns)
        from loky import get_reusable_executor

        workers = get_reusable_executor(
            min(cores(), MOST_WORKERS), timeout=IDLE_SECONDS, env=_ONE_CORE
        )
        # A slice would be sent with all of its column.
        parts = [
            workers.submit(
                _run, name, [pa.concat_arrays([each.slice(start, ROWS_A_PART)]) for each in columns]
            )
            for start in range(0, len(columns[0]), ROWS_A_PART)
        ]
        return pa.concat_arrays([part.result() for part in parts])

    return call


def _run(name: str, columns: list[pa.Array]) -> pa.Array:
    return resolve_name(name)(*columns)
