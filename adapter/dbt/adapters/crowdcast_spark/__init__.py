"""dbt-spark's session method, with crowdcast's functions and inputs. dbt-spark has no plugins."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt.adapters.base.meta import available
from dbt.adapters.base.plugin import AdapterPlugin
from dbt.adapters.contracts.connection import Connection
from dbt.adapters.spark import impl
from dbt.adapters.spark.connections import (
    SparkConnectionManager,
    SparkConnectionMethod,
    SparkCredentials,
)
from dbt_common.exceptions import DbtRuntimeError

from crowdcast.choices import check_choices
from crowdcast.errors import raised_as
from crowdcast.inputs.options import ReadOptions
from crowdcast.spark import session
from crowdcast.spark.inputs import load_input


@dataclass
class Credentials(SparkCredentials):
    method: SparkConnectionMethod = SparkConnectionMethod.SESSION
    host: str = "unused"

    def __post_init__(self) -> None:
        if self.method != SparkConnectionMethod.SESSION:
            raise DbtRuntimeError("Python functions reach Spark only through `method: session`.")
        super().__post_init__()

    @property
    def type(self) -> str:
        return "crowdcast_spark"


class ConnectionManager(SparkConnectionManager):
    TYPE = "crowdcast_spark"

    @classmethod
    def open(cls, connection: Connection) -> Connection:
        with raised_as(DbtRuntimeError):
            session.start(connection.credentials.server_side_parameters)
        return super().open(connection)


class SparkAdapter(impl.SparkAdapter):  # dbt finds its version by this name
    ConnectionManager = ConnectionManager

    @available
    def check_choices(self, models: list[str], region: str | None) -> None:
        with raised_as(DbtRuntimeError):
            check_choices(models, region)

    @available
    def load_input(self, name: str, given: Any, table: str, options: dict[str, Any]) -> None:
        spark = session.start(self.config.credentials.server_side_parameters)
        with raised_as(DbtRuntimeError):
            load_input(spark, name, given, table, ReadOptions(**options))


Plugin = AdapterPlugin(
    SparkAdapter, Credentials, str(Path(__file__).parent), dependencies=["spark"]
)
