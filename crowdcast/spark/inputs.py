"""Load an input into a Spark table. Each executor types its share with DuckDB's own reader."""

import re
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.pandas.types import to_arrow_schema

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits, loading
from crowdcast.inputs.files import DATASET_PART, find_files
from crowdcast.inputs.matching import check_mapping, match_columns
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.sources import describe
from crowdcast.inputs.verdict import refuse_unreadable
from crowdcast.spark.session import cause

SOURCE = "crowdcast_source"
CHUNK_BYTES = 64 * limits.MB  # what an executor types at once
ROWS_PER_BATCH = 10_000


def load_input(
    spark: SparkSession, name: str, given: str | list[str] | None, target: str, options: ReadOptions
) -> None:
    check_mapping(options.columns)
    places = loading.places(given)
    for_driver = [place for place in places if _is_only_on_the_driver(place)]
    try:
        parts = [_read_on_driver(spark, name, for_driver, options)]
        parts += [
            _read_on_executors(_open(spark, name, place), name, place, parts[0], options)
            for place in places
            if place not in for_driver
        ]
        rows = reduce(DataFrame.unionByName, parts)
        numbered = rows.withColumn("rowid", functions.monotonically_increasing_id())
        numbered.write.saveAsTable(target, mode="overwrite")
    except (PySparkException, Py4JError) as error:
        raise CrowdcastError(f"The {name} cannot be read: {cause(error)}") from error

    def query(sql: str, parameters: list[Any]) -> list[Any]:
        return spark.sql(sql, parameters).collect()

    refuse_unreadable(query, name, target, {}, options)


def _is_only_on_the_driver(place: str) -> bool:
    return any(file.suffix.lower() != ".parquet" for file in find_files(place))


def _read_on_driver(
    spark: SparkSession, name: str, places: list[str], options: ReadOptions
) -> DataFrame:
    """For small files such as a jobs.csv, which are on the driver already."""
    size = sum(file.stat().st_size for place in places for file in find_files(place))
    if size > limits.SPARK_DRIVER_BYTES:
        raise CrowdcastError(
            f"The {name} are {size // limits.MB:,} MB of files that only the driver can read, and "
            f"the limit is {limits.SPARK_DRIVER_BYTES // limits.MB} MB. Give Spark a table or Parquet."
        )
    with duckdb.connect() as con:
        loading.load_input(con, name, places, "typed", options)
        return spark.createDataFrame(_typed_rows(con))


def _typed_rows(con: duckdb.DuckDBPyConnection) -> pa.Table:
    con.execute("set timezone = 'UTC'")
    return con.table("typed").to_arrow_table()


def _open(spark: SparkSession, name: str, place: str) -> DataFrame:
    files = find_files(place)
    if not files and "://" not in place:
        if re.fullmatch(r"[\w.`]+", place) and spark.catalog.tableExists(place):
            return spark.table(place).withColumn(SOURCE, functions.lit(place))
        raise loading.nothing_at(name, place)
    # A folder is given whole, so that Spark reads the partition columns in its subfolders' names.
    folder = Path(place).expanduser()
    is_partitioned = any("=" in file.parent.name for file in files) and folder.is_dir()
    local = [folder] if is_partitioned else files
    paths = ["file://" + re.sub(r"[][{}*?\\]", r"\\\g<0>", str(each.absolute())) for each in local]
    spark.conf.set("spark.sql.sources.partitionColumnTypeInference.enabled", "false")  # 007
    rows = spark.read.parquet(*paths or [place], mergeSchema=True)
    # Arrow and DuckDB escape a partition value's UTF-8 bytes, which Spark takes for Latin-1.
    for column in set(re.findall(r"/(\w+)=[^/]*%25[C-F]", " ".join(rows.inputFiles()))):
        rows = rows.withColumn(column, functions.encode(column, "ISO-8859-1").cast("string"))
    return rows.withColumn(
        SOURCE, functions.regexp_replace("_metadata.file_path", DATASET_PART, "")
    )


def _read_on_executors(
    rows: DataFrame, name: str, place: str, like: DataFrame, options: ReadOptions
) -> DataFrame:
    with duckdb.connect() as con:
        con.register("given", to_arrow_schema(rows.schema, timezone="UTC").empty_table())
        match = match_columns(name, describe(con, place, "given"), options.columns)
    if match.format:
        raise CrowdcastError(
            f"{place} is a {match.format.platform} export, which cannot be read in parts. "
            "Give the platform's own file, or map its columns to ours."
        )
    used = {"`" + field.name.replace("`", "``") + "`" for field in match.fields.values()}
    return rows.select(SOURCE, *sorted(used)).mapInArrow(
        partial(_type_share, name, options), like.schema
    )


def _type_share(
    name: str, options: ReadOptions, batches: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    with duckdb.connect(config={"threads": 1}) as con:
        for chunk in _chunks(batches):
            tables = []
            for number, source in enumerate(chunk[SOURCE].unique().to_pylist()):
                con.register(f"given_{number}", chunk.filter(pc.field(SOURCE) == source))
                tables.append(describe(con, source, f"given_{number}"))
            loading.load_part(con, name, tables, "typed", options)
            yield from _typed_rows(con).to_batches(ROWS_PER_BATCH)


def _chunks(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    for batch in batches:
        held.append(batch)
        if sum(each.nbytes for each in held) > CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held = []
    if held:
        yield pa.Table.from_batches(held)
