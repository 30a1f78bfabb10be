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

from crowdcast.errors import raised_as
from crowdcast.plugin.actions import Actions
from crowdcast.spark import session
from crowdcast.spark.warehouse import SparkWarehouse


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

    def __init__(self, config: Any, mp_context: Any) -> None:
        super().__init__(config, mp_context)
        self._actions = Actions(SparkWarehouse(config.credentials))

    @available
    def call_crowdcast(self, action: str, arguments: dict[str, Any]) -> Any:
        with raised_as(DbtRuntimeError):
            return self._actions.table[action](**arguments)


Plugin = AdapterPlugin(
    SparkAdapter, Credentials, str(Path(__file__).parent), dependencies=["spark"]
)
