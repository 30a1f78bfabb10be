"""Open the results, or add the SQL functions to a connection of your own."""

from collections.abc import Callable
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb
from duckdb.func import ARROW, SPECIAL

from crowdcast.errors import CrowdcastError
from crowdcast.results import attach_results


def connect(path: str | PathLike[str] = "crowdcast.duckdb") -> duckdb.DuckDBPyConnection:
    """The results as they are now, with the functions. It never blocks a build.

    Connect again to see a later build. Tables that you create here live in memory.
    """
    con = open_results(Path(path))
    register(con)
    return con


def open_results(path: Path) -> duckdb.DuckDBPyConnection:
    """Without the functions, which take a moment to load."""
    if not path.is_file():
        raise CrowdcastError(f"There are no results at {path}. Run `crowdcast build` first.")
    con = duckdb.connect()
    attach_results(con, path, "results")
    con.execute("set search_path = 'memory.main,results.main'; set timezone = 'UTC'")
    return con


def register(con: duckdb.DuckDBPyConnection) -> None:
    """Add crowdcast's SQL functions and table macros to a DuckDB connection, in memory only."""
    register_functions(con)
    con.execute(table_macros())


def table_macros() -> str:
    return Path(__file__).with_name("table_macros.sql").read_text("utf-8")


def register_functions(con: duckdb.DuckDBPyConnection) -> None:
    from crowdcast_udfs.sql import FUNCTIONS

    query = "select function_name from duckdb_functions() where function_name ^@ 'crowdcast_'"
    registered = {name for (name,) in con.execute(query).fetchall()}
    for function in FUNCTIONS:
        if (name := function.call.__name__) not in registered:
            con.create_function(
                name,
                _on_whole_arrays(function.call),
                [con.sqltype(parameter) for parameter in function.parameter_types],
                con.sqltype(function.return_type),
                type=ARROW,
                null_handling=SPECIAL,
            )


def _on_whole_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*columns: Any) -> Any:
        return function(*(column.combine_chunks() for column in columns))

    return call
