"""Start Spark, and register the same SQL functions as on DuckDB."""

import logging
import os
import sys
import threading
import warnings
from collections.abc import Callable, Mapping
from importlib.metadata import version

import duckdb
import pyarrow as pa
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
from pyspark.sql.functions import arrow_udf  # type: ignore[attr-defined]
from pyspark.sql.pandas.types import from_arrow_type

from crowdcast.errors import CrowdcastError
from crowdcast_udfs.sql import FUNCTIONS, SqlFunction

_lock = threading.Lock()
_prepared: list[SparkSession] = []


def start(settings: Mapping[str, str]) -> SparkSession:
    """The process's one session. dbt-spark then finds it in place."""
    with _lock:
        if not _prepared:
            spark = _session(settings)
            _check_catalog(spark)
            _check_executors(spark)
            for function in FUNCTIONS:
                _register(spark, function)
            _prepared.append(spark)
        return _prepared[0]


def _session(settings: Mapping[str, str]) -> SparkSession:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    # The one repeats each error as JSON; the other is about pandas, which the functions never use.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    defaults = {
        "spark.app.name": "crowdcast",
        "spark.ui.showConsoleProgress": "false",
        # Or fits would queue for the executor that holds their few kilobytes of input.
        "spark.shuffle.reduceLocality.enabled": "false",
    }
    if settings.get("spark.master", "").startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        defaults |= {
            "spark.ui.enabled": "false",
            "spark.log.level": "off",
            "spark.sql.shuffle.partitions": str(2 * (os.cpu_count() or 1)),
        }
    try:
        builder = SparkSession.builder.config(map={**defaults, **settings})
        return builder.enableHiveSupport().getOrCreate()
    except (PySparkException, Py4JError) as error:
        raise CrowdcastError(
            "Spark did not start. It needs Java 17 or later, and a master that it can reach: "
            + cause(error)
        ) from error


def _check_catalog(spark: SparkSession) -> None:
    try:
        spark.catalog.databaseExists("default")
    except (PySparkException, Py4JError) as error:
        raise CrowdcastError(
            "Spark cannot open its catalog. A local one, in metastore_db, admits one program at a "
            f"time: close any other build or Spark session in this folder. {cause(error)}"
        ) from error


def _installed_version(_: object) -> str:
    """To run this, an executor must import this module, and with it every function."""
    return version("crowdcast")


def _check_executors(spark: SparkSession) -> None:
    remedy = (
        f"Install crowdcast {version('crowdcast')} in the executors' Python, which is "
        f"{os.environ['PYSPARK_PYTHON']} unless you set PYSPARK_PYTHON."
    )
    try:
        found = set(spark.sparkContext.parallelize([]).glom().map(_installed_version).collect())
    except (PySparkException, Py4JError) as error:
        raise CrowdcastError(
            f"An executor cannot run crowdcast: {cause(error)} {remedy}"
        ) from error
    if others := found - {version("crowdcast")}:
        raise CrowdcastError(f"An executor has crowdcast {min(others)}. {remedy}")


def cause(error: Exception) -> str:
    """The innermost message of an error that came wrapped in stack traces."""
    lines = str(error).splitlines() or [""]
    named = [line for line in lines if line.partition(": ")[0].endswith(("Error", "Exception"))]
    return (named[-1].partition(": ")[2] if named else "") or lines[0]


def _register(spark: SparkSession, function: SqlFunction) -> None:
    *parameters, result = _arrow_types(*function.parameter_types, function.return_type)
    call = _with_types(function.call, parameters, result)
    spark.udf.register(function.call.__name__, arrow_udf(call, from_arrow_type(result)))


def _arrow_types(*sql_types: str) -> list[pa.DataType]:
    nulls = ", ".join(f"cast(null as {each})" for each in sql_types)
    return list(pa.table(duckdb.sql(f"select {nulls}")).schema.types)


def _with_types(
    function: Callable[..., pa.Array], parameters: list[pa.DataType], result: pa.DataType
) -> Callable[..., pa.Array]:
    """Spark, unlike DuckDB, passes arguments in whatever types they have."""

    def call(*columns: pa.Array) -> pa.Array:
        typed = (column.cast(kind) for column, kind in zip(columns, parameters, strict=True))
        return function(*typed).cast(result)

    return call
