"""What runs on executors while an input loads: each types its share with DuckDB's own reader."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow as pa

from crowdcast.inputs import limits, loading
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.sources import describe, open_parquet

CHUNK_BYTES = 64 * limits.MB  # of a table's rows, typed at once
ROWS_PER_BATCH = 10_000

Batches = Iterator[pa.RecordBatch]


class Piece(NamedTuple):
    source: str
    path: Path
    rows: range


def type_pieces(name: str, options: ReadOptions, pieces: list[Piece], numbers: Batches) -> Batches:
    """Files are read here, and not by Spark, which refuses or shifts some of Parquet's types."""
    with duckdb.connect(config={"threads": 1}) as con:
        for batch in numbers:
            for source, path, rows in (pieces[number] for number in batch["id"].to_pylist()):
                with loading.naming_failures(str(path)):
                    loading.load_part(
                        name, open_parquet(con, source, [path], rows), "typed", options
                    )
                yield from typed_rows(con).to_batches(ROWS_PER_BATCH)


def type_rows(
    name: str, options: ReadOptions, source: str, columns: list[str], batches: Batches
) -> Batches:
    with duckdb.connect(config={"threads": 1}) as con:
        for chunk in _chunks(batches):
            con.register("given", chunk.rename_columns(columns))
            loading.load_part(name, describe(con, source, "given"), "typed", options)
            yield from typed_rows(con).to_batches(ROWS_PER_BATCH)


def typed_rows(con: duckdb.DuckDBPyConnection) -> pa.Table:
    con.execute("set timezone = 'UTC'")
    return con.table("typed").to_arrow_table()


def _chunks(batches: Batches) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    for batch in batches:
        held.append(batch)
        if sum(each.nbytes for each in held) > CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held = []
    if held:
        yield pa.Table.from_batches(held)
