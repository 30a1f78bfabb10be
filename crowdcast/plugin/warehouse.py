"""The DuckDB database that dbt builds in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.loading import load_input
from crowdcast.inputs.options import ReadOptions
from crowdcast.plugin import engine
from crowdcast.publishing.access import restrict
from crowdcast.publishing.graph import Mart, Schema
from crowdcast.publishing.parquet import write_parquet
from crowdcast.publishing.results_file import ResultsFile
from crowdcast.publishing.warehouse import Source
from crowdcast.settings import Settings
from crowdcast.sql import literal


class DuckDBWarehouse:
    con: DuckDBPyConnection  # there once dbt has connected

    def __init__(self, profile: Any) -> None:
        self._stated = {name.lower() for name in profile.settings | (profile.config_options or {})}
        self._work_file = self._results_file = Path(profile.path).resolve()

    def query(self, sql: str) -> list[Any]:
        with self.con.cursor() as cursor:
            return cursor.execute(sql).fetchall()

    def table_names(self, schema: Schema) -> set[str]:
        rows = self.query(f"""
            select table_name from duckdb_tables()
            where database_name = {literal(schema.database)} and schema_name = {literal(schema.name)}
        """)
        return {name for (name,) in rows}

    def load_input(self, name: str, given: Any, table: str, options: ReadOptions) -> list[Source]:
        with self.con.cursor() as cursor:
            loaded = load_input(cursor, name, given, table, options)
        return [Source(each.description, list(each.table.notices.values())) for each in loaded]

    def open_results(self, settings: Settings) -> ResultsFile:
        self._results_file = Path(settings.db).expanduser().resolve()
        if self._results_file == self._work_file:
            raise CrowdcastError(
                f"dbt works in {settings.db}, so the results cannot be published there. "
                "Give the profile another path, or set the var crowdcast_db."
            )
        if self._results_file.is_file() and self._work_file.is_file():  # it will hold the same rows
            restrict(self._work_file, self._results_file.stat())
        with self.con.cursor() as cursor:
            engine.configure(cursor, settings.memory_gb, self._stated)
        return ResultsFile(self.con.cursor(), self._results_file)

    def write_parquet(self, marts: Sequence[Mart], settings: Settings) -> None:
        with self.con.cursor() as cursor:
            folder = Path(str(settings.parquet)).expanduser()
            write_parquet(cursor, marts, folder, self._results_file)
