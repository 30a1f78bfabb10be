"""Run `crowdcast` or `dbt` in a fresh process that is forked from one with the imports done.

Importing takes half as long as a small build, and the tests make about a hundred.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

PROGRAMS = ("crowdcast", "dbt")

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        "dbt.cli.main",
        "dbt.adapters.duckdb",
        "dbt.task.build",
        "crowdcast.cli",
        "crowdcast.plugin",
        "crowdcast_udfs.sql",
        "pandas",
        "tests.python.warmed",
    ]
)


def run(command, cwd, env):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("out", "err")]
        process = _context.Process(target=_main, args=(command, cwd, env, outputs))
        process.start()
        process.join()
        return subprocess.CompletedProcess(
            command, process.exitcode, *(path.read_text("utf-8") for path in outputs)
        )


def _main(command, cwd, env, outputs):
    os.chdir(cwd or ".")
    os.environ.update(env)
    for number, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = command
    (program,) = entry_points(group="console_scripts", name=Path(command[0]).name)
    sys.exit(program.load()())
