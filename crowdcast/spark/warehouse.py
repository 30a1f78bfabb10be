"""The Spark catalog that dbt builds in, and the schema that its marts are published to."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.options import ReadOptions
from crowdcast.publishing.graph import Mart, Schema
from crowdcast.publishing.warehouse import Source
from crowdcast.settings import Settings
from crowdcast.spark import session
from crowdcast.spark.inputs import load_input

# Release 0.1.0 built these among the marts, and gave views and inputs no property.
_WORK_PREFIXES = ("stg_crowdcast__", "int_crowdcast__", "crowdcast_input_")


class SparkWarehouse:
    def __init__(self, profile: Any) -> None:
        self._profile = profile

    @property
    def _spark(self) -> SparkSession:
        return session.start(self._profile.server_side_parameters)

    def query(self, sql: str) -> list[Any]:
        return self._spark.sql(sql).collect()

    def table_names(self, schema: Schema) -> set[str]:
        if not self._spark.catalog.databaseExists(schema.name):
            return set()
        return {row.tableName for row in self.query(f"show tables in {schema.sql}")}

    def load_input(self, name: str, given: Any, table: str, options: ReadOptions) -> list[Source]:
        load_input(self._spark, name, given, table, options)
        return []

    def open_results(self, settings: Settings) -> "ResultsSchema":
        return ResultsSchema(self._spark, self._profile.schema)

    def write_parquet(self, marts: Sequence[Mart], settings: Settings) -> None:
        raise CrowdcastError("The var crowdcast_parquet is for DuckDB. Spark's tables are Parquet.")


class ResultsSchema:
    """It may hold the user's tables too. Ours have a property."""

    remedy = "publish to another schema with --schema (CROWDCAST_SPARK_SCHEMA)"

    def __init__(self, spark: SparkSession, schema: str) -> None:
        self._spark, self._schema = spark, schema
        self.place = f"The schema {schema}"
        spark.sql(f"create schema if not exists {schema}")
        listed = spark.sql(f"show table extended in {schema} like '*'").collect()
        self._details = {row.tableName: row.information for row in listed if not row.isTemporary}

    def tables(self) -> dict[str, bool]:
        return {
            name: name.startswith(_WORK_PREFIXES) or "made_by=crowdcast" in details
            for name, details in self._details.items()
        }

    def relation(self, name: str) -> str:
        return f"{self._schema}.`{name}`"

    def publish(self, marts: Sequence[Mart], outdated: Collection[str]) -> list[str]:
        try:
            for name in outdated:
                kind = "view" if "Type: VIEW" in self._details[name] else "table"
                self._spark.sql(f"drop {kind} {self.relation(name)}")
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(self._copy, marts))
        except (PySparkException, Py4JError) as error:
            raise CrowdcastError(
                f"{self.place} is only partly published. Build again: {session.cause(error)}"
            ) from error
        return []

    def close(self) -> None:
        pass

    def _copy(self, mart: Mart) -> None:
        table = self.relation(mart.name)
        if mart.append_by and mart.name in self._details:
            self._spark.sql(f"insert into {table} by name {mart.rows_missing_from(table)}")
            return
        self._spark.sql(f"drop table if exists {table}")
        self._spark.sql(
            f"create table {table} tblproperties (made_by = 'crowdcast') as select * from {mart.relation}"
        )
