"""CSV and its relatives. A clean file goes straight to DuckDB; any other is split here first."""

import csv
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.files import File
from crowdcast.inputs.grids import ROWS_SEARCHED, Row, header_fields, header_score, store_rows
from crowdcast.inputs.table import Table
from crowdcast.sql import literal, path_literal

SEPARATORS = ",;\t|"


def open_delimited(
    con: duckdb.DuckDBPyConnection, file: File, known: Collection[str], scratch: Path
) -> Table:
    csv.field_size_limit(limits.RECORD_BYTES)
    top = list(islice(_lines(file), ROWS_SEARCHED))
    if not "".join(top).strip():
        raise CrowdcastError(f"{file.name} is empty.")
    candidates = [
        (next(csv.reader([line[: limits.MB]], delimiter=separator), []), number, separator)
        for number, line in enumerate(top)
        for separator in SEPARATORS
    ]
    header, skipped, separator = max(candidates, key=lambda each: header_score(each[0], known))
    is_spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])

    def rows() -> Iterator[Row]:
        return _rows(islice(_lines(file), skipped, None), skipped, separator, is_spaced)

    first, *sample = islice(rows(), ROWS_SEARCHED)
    header = header if isinstance(first, str) else list(first)
    fields = header_fields(file.name, header)

    def repair() -> str:
        return store_rows(islice(rows(), 1, None), len(header), scratch)

    if skipped or is_spaced:
        return Table(con, file.name, fields, repair(), separator=separator)

    # Some platforms leave the last columns off every row.
    width = min(
        max((len(row) for row in sample if not isinstance(row, str)), default=0) or len(header),
        len(header),
    )
    read, absent = ([f"c{i}" for i in part] for part in (range(width), range(width, len(header))))
    scan = f"""(
        select *, {", ".join(f"null::varchar as {name}" for name in ["row_fault", *absent])}
        from read_csv(
            {path_literal(file.path)}, columns = {dict.fromkeys(read, "varchar")},
            header = true, delim = {literal(separator)}, quote = '"', escape = '"',
            auto_detect = false, compression = 'none', hive_partitioning = false
        )
        where coalesce({", ".join(read)}) is not null
    )"""
    return Table(con, file.name, fields, scan, repair, separator)


def _lines(file: File) -> Iterator[str]:
    with file.path.open(encoding="utf-8", newline="") as text:
        while line := text.readline(limits.RECORD_BYTES):
            if len(line) == limits.RECORD_BYTES:
                raise CrowdcastError(
                    f"{file.name} has a line of over {limits.RECORD_BYTES // limits.MB} MB, which "
                    "is the limit. Check that it is a table, or leave its largest column out."
                )
            yield line


def _rows(
    lines: Iterator[str], lines_before: int, separator: str, is_spaced: bool
) -> Iterator[Row]:
    """A quote that is never closed spoils its own line, and not those that it would swallow."""
    to_retry: deque[str] = deque()
    record: list[str] = []

    def feed() -> Iterator[str]:
        while line := to_retry.popleft() if to_retry else next(lines, ""):
            record.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(
                feed(), delimiter=separator, skipinitialspace=is_spaced, strict=True
            ):
                lines_before += len(record)
                record.clear()
                yield row
            return
        except csv.Error:
            line, *swallowed = record
            to_retry.extendleft(reversed(swallowed))
            record.clear()
            lines_before += 1
            if line.count('"') % 2:
                yield f"line {lines_before} has a quote that is never closed"
            else:
                yield next(csv.reader([line], delimiter=separator, skipinitialspace=is_spaced))
