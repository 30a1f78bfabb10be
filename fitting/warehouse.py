"""Build the project's intermediate models on a log, so that fitting sees what forecasts see."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import duckdb
import pyarrow as pa

from crowdcast.layout import project_dir

CUTOFFS = "int_crowdcast__cutoffs"


class Warehouse:
    def __init__(self, folder: Path, variables: Mapping[str, object]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._variables = {f"crowdcast_{name}": value for name, value in variables.items()}
        self.run("--select", "+int_crowdcast__window_situations", "+int_crowdcast__effort_evidence")

    def query(self, sql: str) -> pa.Table:
        with self._connect() as con:
            return con.sql(sql).to_arrow_table().combine_chunks()

    def use_cutoffs(self, sql: str) -> None:
        """Rebuild the windows and their situations for these cutoffs, in place of a build's own."""
        with self._connect() as con:
            con.execute(f"create or replace table {CUTOFFS} as {sql}")
        self.run("--select", f"{CUTOFFS}+,+int_crowdcast__window_situations", "--exclude", CUTOFFS)

    def _connect(self) -> duckdb.DuckDBPyConnection:
        con = duckdb.connect(self._folder / "work.duckdb")
        con.execute(
            "set search_path = 'main_crowdcast_internal,main_crowdcast'; set timezone = 'UTC'"
        )
        return con

    def run(self, *arguments: str) -> None:
        environment = os.environ | {
            "CROWDCAST_WORK_FILE": "work.duckdb",
            "DBT_PROJECT_DIR": str(project_dir()),
            "DBT_PROFILES_DIR": str(project_dir() / "profiles"),
            "DBT_TARGET_PATH": str(self._folder),
            "DBT_LOG_PATH": str(self._folder),
        }
        command = [str(Path(sys.executable).with_name("dbt")), "run", *arguments, "--quiet"]
        done = subprocess.run(
            [*command, "--vars", json.dumps(self._variables, default=str)],
            cwd=self._folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
