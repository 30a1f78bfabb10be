"""Quoting, so that users' text stays text in the SQL that we compose."""

import glob
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

Record = dict[str, Any]


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def path_literal(path: Path) -> str:
    """DuckDB takes every path as a glob."""
    return literal(glob.escape(str(path.absolute())))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def one_row(con: DuckDBPyConnection, query: str) -> tuple[Any, ...]:
    return con.execute(query).fetchall()[0]


def records(con: DuckDBPyConnection, query: str) -> list[Record]:
    rows = con.execute(query).fetchall()
    names = [column[0] for column in con.description or []]
    return [dict(zip(names, row, strict=True)) for row in rows]


def table_names(con: DuckDBPyConnection) -> set[str]:
    return {name for (name,) in con.execute("show tables").fetchall()}
