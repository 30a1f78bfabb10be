"""Open what the user gave, whatever its kind."""

import math
import re
import shutil
import tempfile
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import charset_normalizer
import duckdb
from pyarrow.parquet import read_schema
from pyarrow.types import is_duration

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.delimited import open_delimited
from crowdcast.inputs.files import DATA_SUFFIXES, JSON_SUFFIXES, SHEET_SUFFIXES, File
from crowdcast.inputs.records import open_records
from crowdcast.inputs.sheets import open_sheets
from crowdcast.inputs.table import Field, Table
from crowdcast.publishing.locking import PUBLISHED
from crowdcast.sql import identifier, path_literal

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}
_NAME_PART = r'(?:\w+|"(?:[^"]|"")+")'
_RELATION = re.compile(rf"{_NAME_PART}(?:\.{_NAME_PART}){{0,2}}")


def open_file(
    con: duckdb.DuckDBPyConnection, file: File, known: Collection[str], scratch: Path
) -> Iterator[Table]:
    """`known` has the column names by which a header can be told from a title."""
    if file.suffix == ".parquet":
        yield open_parquet(con, file.name, [file.path])
    elif file.suffix in SHEET_SUFFIXES:
        yield from open_sheets(con, file, known, scratch)
    elif zipfile.is_zipfile(file.path):
        raise CrowdcastError(
            f"{file.name} is a workbook or an archive under another name. End its name in .xlsx or .zip."
        )
    elif file.suffix in JSON_SUFFIXES:
        yield open_records(con, _in_utf8(file, scratch))
    else:
        yield open_delimited(con, _in_utf8(file, scratch), known, scratch)


def open_parquet(
    con: duckdb.DuckDBPyConnection, name: str, paths: list[Path], rows: range | None = None
) -> Table:
    listed = ", ".join(map(path_literal, paths))
    relation = f"read_parquet([{listed}], hive_types_autocast = false, union_by_name = true)"
    if rows is not None:
        relation = (
            f"(from {relation} where file_row_number between {rows.start} and {rows.stop - 1})"
        )
    table = describe(con, name, relation)
    # Parquet has no durations: pandas writes bare numbers, with their unit in Arrow's own schema.
    units = {each.name: each.type.unit for each in read_schema(paths[0]) if is_duration(each.type)}
    table.fields = [
        Field(each.name, f"to_seconds({each.sql} / {_PER_SECOND[units[each.name]]})", "INTERVAL")
        if each.name in units
        else each
        for each in table.fields
    ]
    return table


def open_relation(con: duckdb.DuckDBPyConnection, given: str) -> Table | None:
    if not _RELATION.fullmatch(given) or Path(given).suffix.lower() in DATA_SUFFIXES:
        return None
    for relation in (f"{PUBLISHED}.{given}", given):
        try:
            return describe(con, given, relation)
        except (duckdb.CatalogException, duckdb.BinderException, duckdb.ParserException):
            continue
    return None


def describe(con: duckdb.DuckDBPyConnection, name: str, relation: str) -> Table:
    described = con.execute(f"describe from {relation}").fetchall()
    fields = [
        Field(column, f"c{index}", kind) for index, (column, kind, *_) in enumerate(described)
    ]
    renamed = ", ".join(f"{identifier(field.name)} as {field.sql}" for field in fields)
    return Table(
        con, name, fields, f"(select {renamed}, null::varchar as row_fault from {relation})"
    )


def _in_utf8(file: File, scratch: Path) -> File:
    with file.path.open("rb") as stream:
        sample = stream.read(8 * limits.MB) + stream.readline(limits.MB)
        sample += stream.read(len(sample) % 2)
    matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, threshold=math.inf)
    # Valid UTF-8 is UTF-8, however odd its text looks. Only a header in UTF-16 has zero bytes.
    in_utf8 = (each for each in matches if each.encoding == "utf_8" and 0 not in sample[:20])
    match = next(in_utf8, matches.best())
    if match is None:
        raise CrowdcastError(
            f"{file.name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8."
        )
    if match.encoding == "utf_8" and not match.bom:
        return file
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    with (
        file.path.open(encoding=encoding, newline="") as text,
        tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", newline="", dir=scratch, delete=False
        ) as copy,
    ):
        shutil.copyfileobj(text, copy)
    return replace(file, path=Path(copy.name))
