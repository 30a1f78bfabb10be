"""DuckDB's settings for a database that crowdcast owns. A consumer's own is left as it is."""

from collections.abc import Collection

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crowdcast.sql import one_row

BYTES_PER_THREAD = 4e8  # with less, joins run out of memory before they can spill
_SETTINGS = {
    "autoinstall_known_extensions": "false",  # it would download them
    "preserve_insertion_order": "false",  # tables are written twice as fast
    "enable_external_file_cache": "false",  # each input is read once
    # DuckDB, Arrow and numpy take turns at being large, and each would keep what it had freed.
    "allocator_background_threads": "true",
    "allocator_flush_threshold": "32MB",
    "allocator_bulk_deallocation_flush_threshold": "32MB",
}


def configure(con: DuckDBPyConnection, memory_gb: float, stated: Collection[str]) -> None:
    """What the user's profile has `stated` stays."""
    pa.set_memory_pool(pa.system_memory_pool())
    for name, value in _SETTINGS.items():
        if name not in stated:
            con.execute(f"set {name} = '{value}'")
    if {"memory_limit", "max_memory"}.isdisjoint(stated):
        con.execute(f"set memory_limit = '{1e9 * memory_gb or _default_memory(con):.0f} bytes'")
    if {"threads", "worker_threads"}.isdisjoint(stated):
        (threads,) = one_row(con, "select current_setting('threads')")
        affordable = max(int(_memory_limit(con) / BYTES_PER_THREAD), 2)
        con.execute(f"set threads = {min(threads, affordable)}")


def _memory_limit(con: DuckDBPyConnection) -> float:
    return float(one_row(con, "select parse_formatted_bytes(current_setting('memory_limit'))")[0])


def _default_memory(con: DuckDBPyConnection) -> float:
    """Past its limit DuckDB spills to disk. The Python functions need room beside it."""
    con.execute("reset memory_limit")  # to 80% of the machine, or of its container
    most = _memory_limit(con)
    return max(most / 4, min(4e9, 0.6 * most))
