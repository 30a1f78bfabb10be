"""Rows of cells, from a delimited file or a sheet: find the header, and store the rest."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.table import Field, plain
from crowdcast.sql import path_literal

ROWS_SEARCHED = 50  # for the header, under a title or notes
CHARACTERS_PER_BATCH = 16 * limits.MB

Row = Sequence[str] | str  # its cells, or why it could not be split into any


def header_score(row: Sequence[str], known: Collection[str]) -> tuple[int, int]:
    """The header has the most names that we know or, failing that, the most cells."""
    n_known = len({plain(cell) for cell in row if len(cell) < 200}.intersection(known))
    return n_known, 0 if n_known > 1 else sum(bool(cell.strip()) for cell in row)


def header_fields(name: str, header: Sequence[str]) -> list[Field]:
    if len(header) > limits.COLUMNS:
        raise CrowdcastError(
            f"{name} has {len(header):,} columns; the limit is {limits.COLUMNS:,}."
        )
    return [Field(cell.strip(), f"c{index}") for index, cell in enumerate(header) if cell.strip()]


def store_rows(rows: Iterable[Row], width: int, scratch: Path) -> str:
    """A scan of the rows. Blank ones and code fences are dropped, short ones padded, and long ones marked."""
    schema = pa.schema(
        (name, pa.string()) for name in ["row_fault", *(f"c{i}" for i in range(width))]
    )
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
        with pyarrow.parquet.ParquetWriter(file, schema, compression="none") as writer:
            for batch in _batches(rows, width):
                columns = islice(zip_longest(*batch, [None] * (width + 1)), width + 1)
                arrays = [
                    pa.array([cell or None for cell in column[:-1]], pa.string())
                    for column in columns
                ]
                writer.write_table(pa.table(arrays, schema))
        return f"read_parquet({path_literal(Path(file.name))}, hive_partitioning = false)"


def _batches(rows: Iterable[Row], width: int) -> Iterator[list[list[str]]]:
    batch: list[list[str]] = []
    size = 0
    for row in rows:
        if isinstance(row, str):
            batch.append([row])
        elif (content := "".join(row)).strip(" \t\r\n`\x1a"):
            fault = "more fields than the header has" if "".join(row[width:]).strip() else ""
            batch.append([fault, *row[:width]])
            size += len(content) + 30 * width
        if size > CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch
