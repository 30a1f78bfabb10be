"""One sheet a table, after a sheet that says what each holds."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from duckdb import DuckDBPyConnection
from xlsxwriter import Workbook

from crowdcast.errors import CrowdcastError
from crowdcast.formatting import moment
from crowdcast.sql import literal, one_row

MAX_ROWS, MAX_CHARACTERS = 1_048_575, 32_767  # Excel's, under the header and in a cell
_OPTIONS = {
    "constant_memory": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
    "nan_inf_to_errors": True,
    "remove_timezone": True,
}
_NUMBER_FORMATS = {"TIMESTAMP WITH TIME ZONE": "ddd yyyy-mm-dd hh:mm", "DATE": "ddd yyyy-mm-dd"}


def write_workbook(con: DuckDBPyConnection, queries: Mapping[str, str], path: Path) -> None:
    for name in queries:
        _refuse_what_excel_would_cut(con, name)
    with Workbook(str(path), _OPTIONS | {"tmpdir": str(path.parent)}) as book:
        _write_about(con, book, list(queries))
        for name, query in queries.items():
            _write_sheet(con, book, name, query)


def _refuse_what_excel_would_cut(con: DuckDBPyConnection, table: str) -> None:
    n_rows, *longest = one_row(
        con, f"select count(*), max(length(columns(*)::varchar)) from {table}"
    )
    if n_rows > MAX_ROWS or any((each or 0) > MAX_CHARACTERS for each in longest):
        raise CrowdcastError(
            f"{table} does not fit a sheet, which holds {MAX_ROWS:,} rows and {MAX_CHARACTERS:,} "
            "characters a cell. Use --format csv or parquet, or name other tables with --table."
        )


def _write_about(con: DuckDBPyConnection, book: Workbook, tables: list[str]) -> None:
    as_of: datetime
    as_of, zone = one_row(con, "select as_of, vars ->> 'timezone' from build_info")
    sheet, bold = book.add_worksheet("about"), book.add_format({"bold": True})
    sheet.set_column(0, 1, 26)
    sheet.write_string(0, 0, f"As of {moment(as_of)}. All times are in {zone}.", bold)
    sheet.write_row(2, 0, ("sheet", "column", "meaning"), bold)
    names = f"[{', '.join(map(literal, tables))}]"
    meanings = con.execute(f"""
        select table_name, column_name, comment from duckdb_columns()
        where list_contains({names}, table_name) and comment is not null
            and list_contains(current_schemas(false), schema_name)
        order by list_position({names}, table_name), column_index
    """).fetchall()
    for number, row in enumerate(meanings, start=3):
        sheet.write_row(number, 0, row)


def _write_sheet(con: DuckDBPyConnection, book: Workbook, name: str, query: str) -> None:
    sheet = book.add_worksheet(name)
    columns = [(each[0], each[1]) for each in con.execute(f"describe {query}").fetchall()]
    for place, (column, kind) in enumerate(columns):
        pattern = _NUMBER_FORMATS.get(kind)
        style = book.add_format({"num_format": pattern}) if pattern else None
        sheet.set_column(
            place, place, max(len(column) + 3, 22 if kind == "VARCHAR" or pattern else 10), style
        )
    sheet.write_row(0, 0, [column for column, _ in columns], book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    # Even with formulas off, `write` would run text of the form {=...}.
    writers = [sheet.write_string if kind == "VARCHAR" else sheet.write for _, kind in columns]
    number, result = 0, con.execute(query)
    while rows := result.fetchmany(10_000):
        for row in rows:
            number += 1
            for place, value in enumerate(row):
                if value is not None:
                    writers[place](number, place, value)
    sheet.autofilter(0, 0, number, len(columns) - 1)
