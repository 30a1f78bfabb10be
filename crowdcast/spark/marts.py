"""Read a Spark build's marts for the CLI's summary."""

import duckdb
from pyspark.sql import SparkSession

from crowdcast.cli.summary import JOB_TABLES, Marts


def open_marts(schema: str) -> Marts:
    """Only tables with a few rows a job come to the driver. The others are counted on Spark."""
    spark = SparkSession.active()
    spark.catalog.setCurrentDatabase(schema)
    built = {row.tableName for row in spark.sql("show tables").collect()}
    con = duckdb.connect()
    for name in built.intersection(JOB_TABLES):
        con.register(name, spark.table(name).toArrow())
    example = f"spark.table('{schema}.{{}}').show()"
    return Marts(con, lambda query: list(spark.sql(query).collect()), built, example)
