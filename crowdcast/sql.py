"""Quoting, so that users' text stays text in the SQL that we compose."""

from typing import Any

from duckdb import DuckDBPyConnection


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def one_row(con: DuckDBPyConnection, query: str) -> tuple[Any, ...]:
    return con.execute(query).fetchall()[0]
