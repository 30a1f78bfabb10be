"""Build the project's intermediate models on a log, so that fitting sees what forecasts see."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pyarrow as pa

from crowdcast.project import project_dir

NEEDED = ("series", "series_blocks", "type_rhythms", "finishes", "effort_evidence")


class Warehouse:
    def __init__(self, folder: Path, tasks: Path, jobs: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._variables = {"crowdcast_tasks": str(tasks), "crowdcast_jobs": str(jobs)}
        self._dbt("run", "--select", *(f"+int_crowdcast__{name}" for name in NEEDED))

    def query(self, template: str) -> pa.Table:
        """Run SQL that may use the project's refs and macros."""
        sql = self._dbt("compile", "--inline", template)
        with duckdb.connect(self._folder / "work.duckdb", read_only=True) as con:
            return con.sql(sql).to_arrow_table().combine_chunks()

    def _dbt(self, *arguments: str) -> str:
        environment = os.environ | {
            "CROWDCAST_WORK_FILE": "work.duckdb",
            "DBT_PROJECT_DIR": str(project_dir()),
            "DBT_PROFILES_DIR": str(project_dir() / "profiles"),
            "DBT_TARGET_PATH": str(self._folder),
            "DBT_LOG_PATH": str(self._folder),
        }
        command = [Path(sys.executable).with_name("dbt"), *arguments, "--quiet"]
        done = subprocess.run(
            [*map(str, command), "--vars", json.dumps(self._variables)],
            cwd=self._folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        return done.stdout
