"""Open the results, or add the SQL functions to a connection of your own."""

from collections.abc import Callable
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb
from duckdb.func import ARROW, SPECIAL

from crowdcast.errors import CrowdcastError
from crowdcast.notebook.table_macros import table_macros
from crowdcast.publishing.locking import attach_results, database_name
from crowdcast.sql import identifier, literal, one_row, table_names


def connect(
    path: str | PathLike[str] = "crowdcast.duckdb", schema: str | None = None
) -> duckdb.DuckDBPyConnection:
    """The results as they are now, with the functions. Tables that you create here live in memory.

    It never blocks a build of a results file: connect again to see a later one. In the database
    of your own dbt project it finds the marts, or takes their `schema`; close it before dbt runs.
    """
    con = open_results(Path(path), schema, with_main=True)
    register(con)
    return con


def open_results(
    path: Path, schema: str | None = None, with_main: bool = False
) -> duckdb.DuckDBPyConnection:
    """Without the functions, which take a moment to load."""
    if not path.is_file():
        raise CrowdcastError(f"There are no results at {path}. Run `crowdcast build` first.")
    con = duckdb.connect()
    database = "results"
    attach_results(con, path, database)
    schema = _schema_of_marts(con, path, schema)
    if schema != "main":  # dbt's views name the database that they are in
        con.execute(f"detach {database}")
        attach_results(con, path, database := database_name(path))
    places = [
        f"{identifier(database)}.{identifier(each)}" for each in [schema] + ["main"] * with_main
    ]
    search_path = ",".join(dict.fromkeys(["memory.main", *places]))
    con.execute(f"set search_path = {literal(search_path)}; set timezone = 'UTC'")
    return con


def open_marts(path: Path, schema: str | None = None) -> duckdb.DuckDBPyConnection:
    """For what is shown to people, with times in the build's zone."""
    con = open_results(path.expanduser(), schema)
    if "build_info" not in table_names(con):
        raise CrowdcastError(f"{path} has none of crowdcast's tables. Build them first.")
    (zone,) = one_row(con, "select vars ->> 'timezone' from build_info")
    con.execute(f"set timezone = {literal(zone)}")
    return con


def _schema_of_marts(con: duckdb.DuckDBPyConnection, path: Path, wanted: str | None) -> str:
    found = con.execute("""
        select schema_name from duckdb_columns()
        where table_name = 'build_info' and column_name = 'last_task_at' order by 1
    """).fetchall()
    schemas = [name for (name,) in found]
    if wanted is None and (len(schemas) <= 1 or "main" in schemas):
        return "main" if "main" in schemas or not schemas else str(schemas[0])
    if wanted not in schemas:
        raise CrowdcastError(
            f"Say which schema of {path} to read, with --schema or connect(path, schema). "
            f"Those with crowdcast's tables are: {', '.join(schemas) or 'none'}."
        )
    return str(wanted)


def register(con: duckdb.DuckDBPyConnection) -> None:
    """Add crowdcast's SQL functions and table macros to a DuckDB connection, in memory only."""
    register_functions(con)
    con.execute(table_macros())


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
