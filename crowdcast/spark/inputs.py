"""Load an input into a Spark table. The driver only plans who reads what."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any

import duckdb
from py4j.protocol import Py4JError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import StructType

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import files, limits, loading
from crowdcast.inputs.matching import match_columns
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.sources import describe
from crowdcast.inputs.verdict import refuse_unreadable
from crowdcast.spark import shares
from crowdcast.spark.session import cause
from crowdcast.sql import one_row, path_literal

ROWS_PER_PIECE = 500_000


def load_input(
    spark: SparkSession, name: str, given: loading.Given, target: str, options: ReadOptions
) -> None:
    found = {place: files.find_files(place) for place in loading.places(given)}
    paths = sorted({path for each in found.values() for path in each})
    parquet = [path for path in paths if path.suffix.lower() == ".parquet"]
    try:
        with files.unchanged(parquet):
            small = _read_on_driver(spark, name, sorted(set(paths) - set(parquet)), options)
            parts = [small, _read_files(spark, name, parquet, options, small.schema)]
            parts += [
                _read_table(_open(spark, name, place), name, place, options, small.schema)
                for place in found
                if not found[place]
            ]
            if isinstance(given, Mapping):
                selected = spark.sql(given["query"])
                parts.append(_read_table(selected, name, given["name"], options, small.schema))
            rows = reduce(DataFrame.unionByName, parts)
            numbered = rows.withColumn("rowid", functions.monotonically_increasing_id())
            numbered.write.saveAsTable(target, mode="overwrite")
    except (PySparkException, Py4JError) as error:
        raise CrowdcastError(f"The {name} cannot be read: {cause(error)}") from error

    def query(sql: str, parameters: list[Any]) -> list[Any]:
        return spark.sql(sql, parameters).collect()

    refuse_unreadable(query, name, target, {}, options)


def _read_on_driver(
    spark: SparkSession, name: str, paths: list[Path], options: ReadOptions
) -> DataFrame:
    """For small files such as a jobs.csv, which are on the driver already."""
    size = sum(path.stat().st_size for path in paths)
    if size > limits.SPARK_DRIVER_BYTES:
        raise CrowdcastError(
            f"The {name} are {size // limits.MB:,} MB of files that only the driver can read, and "
            f"the limit is {limits.SPARK_DRIVER_BYTES // limits.MB} MB. Give Spark a table or Parquet."
        )
    with duckdb.connect() as con:
        loading.load_input(con, name, list(map(str, paths)), "typed", options)
        return spark.createDataFrame(shares.typed_rows(con))


def _read_files(
    spark: SparkSession, name: str, paths: list[Path], options: ReadOptions, typed: StructType
) -> DataFrame:
    pieces = []
    with duckdb.connect() as con:
        for source, parts in files.by_dataset(paths).items():
            for path in parts:
                with loading.naming_failures(str(path)):
                    (n_rows,) = one_row(
                        con, f"select num_rows from parquet_file_metadata({path_literal(path)})"
                    )
                pieces += [
                    shares.Piece(
                        str(source),
                        path.absolute(),
                        range(first, min(first + ROWS_PER_PIECE, n_rows)),
                    )
                    for first in range(0, max(n_rows, 1), ROWS_PER_PIECE)
                ]
    n_tasks = max(
        sum(len(piece.rows) for piece in pieces) // ROWS_PER_PIECE,
        spark.sparkContext.defaultParallelism,
    )
    numbers = spark.range(len(pieces), numPartitions=n_tasks)
    return numbers.mapInArrow(partial(shares.type_pieces, name, options, pieces), typed)


def _open(spark: SparkSession, name: str, place: str) -> DataFrame:
    """A catalog's table, or Parquet at a URL."""
    if "://" not in place:
        if re.fullmatch(r"[\w.`]+", place) and spark.catalog.tableExists(place):
            return spark.table(place)
        raise loading.nothing_at(name, place)
    for kind, mark in files.TABLE_MARKS.items():
        with suppress(AnalysisException):  # there is no such path
            if spark.read.format("binaryFile").load(f"{place}/{mark}").inputFiles():
                raise files.not_plain_parquet(place, kind)
    spark.conf.set("spark.sql.sources.partitionColumnTypeInference.enabled", "false")  # 007
    return spark.read.parquet(place, mergeSchema=True)


def _read_table(
    rows: DataFrame, name: str, place: str, options: ReadOptions, typed: StructType
) -> DataFrame:
    with duckdb.connect() as con:
        con.register("given", to_arrow_schema(rows.schema, timezone="UTC").empty_table())
        match = match_columns(name, describe(con, place, "given"), options.columns)
    loading.refuse_export_in_parts(place, match)
    # Numbered on the way, as Spark would take a dot in a name for a field of a struct.
    used = sorted({field.name for field in match.fields.values()})
    numbered = rows.toDF(*(f"c{number}" for number in range(len(rows.columns))))
    needed = numbered.select(*(f"c{rows.columns.index(column)}" for column in used))
    return needed.mapInArrow(partial(shares.type_rows, name, options, place, used), typed)
