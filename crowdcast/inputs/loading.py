"""Load one input into a table. Every row is kept; what could not be read stands beside it."""

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.matching import check_mapping, match_columns
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import INPUTS, Kind
from crowdcast.inputs.sources import Scan, Source, find_sources
from crowdcast.inputs.values import SQL_TYPES, as_text, convert
from crowdcast.sql import identifier, literal


def load_input(
    con: duckdb.DuckDBPyConnection,
    name: str,
    given: str | list[str] | None,
    table: str,
    options: ReadOptions,
) -> None:
    """`table` gets our columns, `<column>_unread` for times and numbers, and each row's origin."""
    check_mapping(options.columns)
    con.execute(f"set session timezone = {literal(options.timezone)}")
    definitions = ["source_name varchar", "row_fault varchar"]
    for column in INPUTS[name]:
        definitions.append(f"{column.name} {SQL_TYPES[column.kind]}")
        if column.kind in (Kind.TIME, Kind.NUMBER):
            definitions.append(f"{column.name}_unread varchar")
    con.execute(f"create or replace table {table} ({', '.join(definitions)})")

    for each in given if isinstance(given, list) else [given] if given else []:
        for source in find_sources(con, name, str(each)):
            matched = match_columns(name, source, options.columns)
            for scan in source.scans:
                try:
                    con.execute(
                        f"insert into {table} by name {_select(name, source, scan, matched)}"
                    )
                    break
                except (duckdb.InvalidInputException, duckdb.IOException) as error:
                    if scan is source.scans[-1]:
                        raise CrowdcastError(f"{source.name} cannot be read: {error}") from error


def _select(name: str, source: Source, scan: Scan, matched: dict[str, str]) -> str:
    fields = [f"{literal(source.name)} as source_name", f"{scan.fault} as row_fault"]
    for column in INPUTS[name]:
        if column.name not in matched:
            continue
        theirs = matched[column.name]
        value, source_type = f"given.{identifier(theirs)}", source.column_types[theirs]
        converted = convert(column.kind, value, source_type)
        fields.append(f"{converted} as {column.name}")
        if column.kind in (Kind.TIME, Kind.NUMBER):
            text = f"nullif(trim({as_text(value, source_type)}), '')"
            fields.append(f"case when {converted} is null then {text} end as {column.name}_unread")
    return f"select {', '.join(fields)} from {scan.sql} as given"
