"""CSV that a spreadsheet opens as it was meant: in UTF-8, and with no formula."""

import codecs
from typing import BinaryIO

import pyarrow.csv
from duckdb import DuckDBPyConnection

from crowdcast.sql import identifier


def as_text(column: str) -> str:
    """A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe leads. A number is safe."""
    return rf"""if(
        regexp_matches({column}, '^\s*[=+@-]') and not regexp_full_match({column}, '[+-]?\d*\.?\d+'),
        '''' || {column}, {column}
    )"""


def write_csv(con: DuckDBPyConnection, query: str, file: BinaryIO) -> None:
    columns = []
    for name, kind, *_ in con.execute(f"describe {query}").fetchall():
        column = identifier(name)
        if kind == "VARCHAR":
            column = as_text(column)
        elif kind.startswith("TIMESTAMP"):
            column = f"strftime({column}, '%Y-%m-%d %H:%M:%S%z')"
        columns.append(f"{column} as {identifier(name)}")
    batches = con.sql(f"select {', '.join(columns)} from ({query})").to_arrow_reader()
    file.write(codecs.BOM_UTF8)  # without it, Excel guesses a code page
    with pyarrow.csv.CSVWriter(file, batches.schema) as writer:
        for batch in batches:
            writer.write(batch)
