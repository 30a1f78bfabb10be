"""Spreadsheets. Every sheet whose header matches best is read."""

import re
import zipfile
from collections.abc import Collection, Iterator
from datetime import timedelta
from pathlib import Path

import duckdb
from python_calamine import CalamineError, CalamineWorkbook

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.files import File
from crowdcast.inputs.grids import ROWS_SEARCHED, header_fields, header_score, store_rows
from crowdcast.inputs.table import Table


def open_sheets(
    con: duckdb.DuckDBPyConnection, file: File, known: Collection[str], scratch: Path
) -> Iterator[Table]:
    _check_size(file)
    try:
        with file.path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        }
    except CalamineError as error:
        raise CrowdcastError(f"{file.name} cannot be read as a workbook: {error}") from error

    headers = {}
    for name, sheet in sheets.items():
        top = [[_text(cell) for cell in row] for row in sheet.to_python(nrows=ROWS_SEARCHED)]
        if top:
            headers[name] = max(enumerate(top), key=lambda each: header_score(each[1], known))
    if not headers:
        raise CrowdcastError(f"{file.name} is empty.")
    best = max(header_score(header, known) for _, header in headers.values())
    for name, (position, header) in headers.items():
        if header_score(header, known) == best:
            rows = (
                [_text(cell) for cell in row] for row in sheets[name].to_python()[position + 1 :]
            )
            label = file.name if len(headers) == 1 else f"{file.name} [{name}]"
            yield Table(
                con, label, header_fields(label, header), store_rows(rows, len(header), scratch)
            )


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    return f"{cell.total_seconds()} s" if isinstance(cell, timedelta) else str(cell)


def _check_size(file: File) -> None:
    """The whole rectangle of a sheet is held in memory, empty cells included."""
    if not zipfile.is_zipfile(file.path):
        return
    with zipfile.ZipFile(file.path) as archive:
        too_large = sum(member.file_size for member in archive.infolist()) > limits.SHEET_BYTES
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
            if corner:
                columns = sum(
                    (letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1])
                )
                too_large |= columns * int(corner[2]) > limits.SHEET_CELLS
    if too_large:
        raise CrowdcastError(
            f"{file.name} is past the limit for a workbook: {limits.SHEET_CELLS:,} cells a sheet, "
            f"or {limits.SHEET_BYTES // limits.MB:,} MB unpacked. Save the log as CSV."
        )
