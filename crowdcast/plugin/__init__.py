"""The dbt-duckdb plugin: registers the functions, and answers the project's macros."""

from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import TargetConfig
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from crowdcast.errors import raised_as
from crowdcast.notebook import register_functions
from crowdcast.notebook.table_macros import table_macros
from crowdcast.plugin.actions import Actions
from crowdcast.plugin.warehouse import DuckDBWarehouse


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.name = "crowdcast"
        self._warehouse = DuckDBWarehouse(self.creds)
        self._actions = Actions(self._warehouse)

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._warehouse.con = conn
        register_functions(conn)
        conn.create_function("crowdcast_table_macros", table_macros, [], conn.sqltype("varchar"))

    def store(self, target_config: TargetConfig) -> None:
        """dbt-duckdb's one door from Jinja to a plugin. It returns nothing, so the reply joins the call."""
        call = target_config.config
        with raised_as(DbtRuntimeError):
            call["reply"] = self._actions.table[call["action"]](**call["arguments"])
