"""DuckDB's settings for a database that crowdcast owns. A consumer's own is left as it is."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from crowdcast.sql import one_row

BYTES_PER_THREAD = 4e8  # with less, joins run out of memory before they can spill


def configure(con: DuckDBPyConnection, memory_gb: float | None) -> None:
    con.execute("set autoinstall_known_extensions = false")  # it would download them
    con.execute("set preserve_insertion_order = false")  # tables are written twice as fast
    con.execute("set enable_external_file_cache = false")  # each input is read once
    _return_memory_promptly(con)
    limit = 1e9 * memory_gb if memory_gb else _default_memory(con)
    con.execute(f"set memory_limit = '{limit:.0f} bytes'")
    (threads,) = one_row(con, "select current_setting('threads')")
    con.execute(f"set threads = {min(threads, max(int(limit / BYTES_PER_THREAD), 2))}")


def _return_memory_promptly(con: DuckDBPyConnection) -> None:
    """DuckDB, Arrow and numpy take turns at being large, and each would keep what it had freed."""
    con.execute("""
        set allocator_background_threads = true;
        set allocator_flush_threshold = '32MB';
        set allocator_bulk_deallocation_flush_threshold = '32MB'
    """)
    pa.set_memory_pool(pa.system_memory_pool())


def _default_memory(con: DuckDBPyConnection) -> float:
    """Past its limit DuckDB spills to disk. The Python functions need room beside it."""
    con.execute("reset memory_limit")  # to 80% of the machine, or of its container
    (most,) = one_row(con, "select parse_formatted_bytes(current_setting('memory_limit'))")
    return float(max(most / 4, min(4e9, 0.6 * most)))
