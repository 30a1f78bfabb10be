"""Copy a table's rows under our names, typing the values whose reading is beyond doubt."""

import duckdb

from crowdcast.inputs.matching import Match
from crowdcast.inputs.schema import INPUTS, Column, Kind
from crowdcast.inputs.table import Field, Table
from crowdcast.sql import literal

_SQL_TYPES = {
    Kind.ID: "varchar",
    Kind.TEXT: "varchar",
    Kind.FLAG: "boolean",
    Kind.TIME: "timestamptz",
}
_NOTHING = ("", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "0000-00-00 00:00:00")


def create_table(con: duckdb.DuckDBPyConnection, name: str, target: str) -> None:
    definitions = ["source_name varchar", "platform varchar", "row_fault varchar"]
    for column in INPUTS[name]:
        definitions.append(f"{column.name} {_SQL_TYPES.get(column.kind, 'double')}")
        if column.is_parsed:
            definitions.append(f"{column.name}_unread varchar")
    con.execute(f"create or replace table {target} ({', '.join(definitions)})")


def insert_rows(name: str, table: Table, match: Match, target: str, unit_ms: int | None) -> None:
    given, typed, final = (
        ["row_fault"],
        ["*"],
        [f"{literal(table.name)} as source_name", "row_fault"],
    )
    if match.format:
        final.append(f"'{match.format.platform}' as platform")
    for column in INPUTS[name]:
        if column.name not in match.fields:
            continue
        given.append(f"{match.fields[column.name].sql} as given_{column.name}")
        value = Field(column.name, f"given_{column.name}", match.fields[column.name].type)
        typed.append(f"{_typed(column, value, table, unit_ms)} as typed_{column.name}")
        if column.is_parsed:
            # DuckDB would read 01/02/03 as the year 1.
            in_range = (
                ("'1000-01-01'", "'9999-01-01'") if column.kind is Kind.TIME else ("-1e15", "1e15")
            )
            is_read = f"typed_{column.name} between {' and '.join(in_range)}"
            text = f"trim({value.text})"
            final.append(f"case when {is_read} then typed_{column.name} end as {column.name}")
            final.append(
                f"case when {is_read} then null when lower({text}) not in {_NOTHING} "
                f"then left({text}, 200) end as {column.name}_unread"
            )
        else:
            final.append(f"typed_{column.name} as {column.name}")

    rows = match.format.rows(table) if match.format and match.format.rows else "from SCAN"
    table.run(
        lambda scan: (
            f"""
            insert into {target} by name
            select {", ".join(final)} from (
                select {", ".join(typed)} from (select {", ".join(given)} from ({rows.replace("SCAN", scan)}))
            )
        """
        )
    )


def _typed(column: Column, value: Field, table: Table, unit_ms: int | None) -> str:
    text = value.text
    if column.kind is Kind.FLAG:
        return value.sql
    if column.kind is Kind.TEXT:
        return text
    if column.kind is Kind.ID:
        # A placeholder as a task's id would make all such tasks duplicates.
        nothing = (
            "('', 'NA', 'N/A', 'None', 'null', 'NULL', 'nan')"
            if column.name == "task_id"
            else "('')"
        )
        return f"case when trim({text}) not in {nothing} then nfc_normalize(trim({text})) end"
    if column.kind is Kind.TIME:
        moment = _time(value)
        # A deadline's bare date waits for the second pass, which knows each spelling of one.
        return (
            f"case when len(trim({text})) > 10 then {moment} end" if column.is_deadline else moment
        )

    if column.kind is Kind.YES_NO:
        return f"try_cast(regexp_replace(trim({text}), '\\.0$', '') as boolean)::int"
    if value.type == "INTERVAL":
        return f"1000 * epoch({value.sql})"
    number = f"try_cast({value.sql} as double)"
    if table.separator:  # 1.234 waits until the decimal mark is known
        number = f"case when {text} not like '%.___' or {text} like '0.%' then {number} end"
    return f"{number} * {unit_ms or 'null'}" if column.kind is Kind.DURATION else number


def _time(value: Field) -> str:
    if value.type.startswith(("TIMESTAMP", "DATE")):
        return f"try_cast({value.sql} as timestamptz)"
    # DuckDB's zone abbreviations are not the usual ones: its BST is in Bangladesh.
    text = value.text
    has_no_zone_name = f"{text}[-1] < 'A' or ends_with({text}, 'Z') or ends_with({text}, 'UTC')"
    return f"case when {has_no_zone_name} then try_cast({text} as timestamptz) end"
