"""The dbt-duckdb plugin: registers the functions, loads inputs and publishes results."""

from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import TargetConfig
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from crowdcast import engine
from crowdcast.choices import check_choices
from crowdcast.errors import CrowdcastError, raised_as
from crowdcast.inputs.loading import load_input
from crowdcast.inputs.options import ReadOptions
from crowdcast.notebook import register_functions, table_macros
from crowdcast.results import Mart, ResultsFile


class Plugin(BasePlugin):
    """Macros reach the methods below through `call_plugin`, which arrives at `store`."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.name = "crowdcast"
        self._results: ResultsFile | None = None

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._con = conn
        register_functions(conn)
        conn.create_function("crowdcast_table_macros", table_macros, [], conn.sqltype("varchar"))

    def store(self, target_config: TargetConfig) -> None:
        arguments = dict(target_config.config)
        with raised_as(DbtRuntimeError):
            getattr(self, arguments.pop("action"))(**arguments)

    def load_input(self, name: str, given: Any, table: str, options: dict[str, Any]) -> None:
        with self._con.cursor() as cursor:
            load_input(cursor, name, given, table, ReadOptions(**options))

    def check_choices(self, models: list[str], region: str | None) -> None:
        check_choices(models, region)

    def configure(self, memory_gb: float | None) -> None:
        with self._con.cursor() as cursor:
            engine.configure(cursor, memory_gb)

    def open_results(self, path: str, mart_names: list[str]) -> None:
        self.close_results()
        if self.creds and Path(self.creds.path).resolve() == Path(path).resolve():
            raise CrowdcastError(
                f"dbt works in {path}, so the results cannot be published there. "
                "Give the profile another path, or set the var crowdcast_db."
            )
        self._results = ResultsFile(self._con.cursor(), Path(path))
        self._results.open(mart_names)

    def publish(self, marts: list[dict[str, Any]]) -> None:
        try:
            if self._results:
                self._results.publish([Mart(**mart) for mart in marts])
        finally:
            self.close_results()

    def close_results(self) -> None:
        if self._results:
            self._results.close()
        self._results = None
