"""Run the bundled dbt project through dbt's own runner."""

import errno
import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from crowdcast.cli.progress import Progress, overwrite_line
from crowdcast.errors import CrowdcastError
from crowdcast.inputs.schema import INPUTS
from crowdcast.layout import project_dir

# Besides the inputs, these are all the vars that a model's config may read.
SWITCHES = ("crowdcast_preset", "crowdcast_quality", "crowdcast_alert_test")
_DISK = "Free some space beside the results: a build needs about five times the size of its input."
_REMEDIES = {
    os.strerror(errno.ENOSPC): _DISK,
    os.strerror(errno.EDQUOT): _DISK,
    os.strerror(errno.EFBIG): _DISK,
    "Out of Memory": "Allow more with --vars '{crowdcast_memory_gb: 16}'.",
}


def as_plain_text(value: str) -> str:
    """dbt renders a var that is text as Jinja, which a path must not be."""
    return value.replace("{", "{{ '{' }}")


def build(variables: Mapping[str, Any], selector: str, target: str, scratch: Path) -> None:
    """All that dbt writes, apart from the results, goes to `scratch`."""
    progress = Progress()
    overwrite_line("starting dbt")

    def on_event(event: Any) -> None:
        if event.info.name == "JinjaLogInfo":
            progress.notice(event.data.msg)
        elif event.info.name == "LogStartLine":
            node = event.data.node_info
            if node.resource_type == "model":
                name = node.node_name.split("__")[-1]
                progress.step(f"[{event.data.index}/{event.data.total}] {name}")

    command = ["build", "--exclude-resource-type", "unit_test", "--selector", selector]
    run_dbt(command, variables, target, scratch, on_event)


def work_file(scratch: Path) -> Path:
    return scratch / "crowdcast_work.duckdb"


def run_dbt(
    command: Sequence[str],
    variables: Mapping[str, Any],
    target: str,
    scratch: Path,
    on_event: Callable[[Any], None],
) -> None:
    manifest = _parsed_project(variables, target, scratch)
    os.environ["CROWDCAST_WORK_FILE"] = str(work_file(scratch))
    _invoke(command, variables, target, scratch, manifest=manifest, callbacks=[on_event])


def _parsed_project(variables: Mapping[str, Any], target: str, scratch: Path) -> Any:
    """Parsing is a third of a small build, and dbt reuses a parse only if no var has changed.

    So it is given only the vars that switch models on, and nothing of the user's is cached.
    """
    switches = {f"crowdcast_{name}": "given" for name in INPUTS if f"crowdcast_{name}" in variables}
    switches |= {name: variables[name] for name in SWITCHES if name in variables}
    shape = json.dumps([str(project_dir()), target, switches], default=str)
    cache = user_cache_path("crowdcast") / hashlib.sha256(shape.encode()).hexdigest()[:16]
    try:
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError:
        cache = scratch
    os.environ["CROWDCAST_WORK_FILE"] = work_file(scratch).name
    return _invoke(["parse"], switches, target, cache if os.access(cache, os.W_OK) else scratch)


def _invoke(
    command: Sequence[str], variables: Mapping[str, Any], target: str, folder: Path, **runner: Any
) -> Any:
    from dbt.cli.main import dbtRunner

    arguments = [
        *command,
        *("--project-dir", str(project_dir())),
        *("--profiles-dir", str(project_dir() / "profiles")),
        *("--profile", "crowdcast", "--target", target),
        *("--target-path", str(folder), "--log-path", str(folder)),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--no-write-json", "--no-send-anonymous-usage-stats"),
        *("--vars", json.dumps(variables, default=str, ensure_ascii=False)),
    ]
    outcome = dbtRunner(**runner).invoke(arguments)
    if not outcome.success:
        raise CrowdcastError(_with_remedy("\n".join(dict.fromkeys(_failures(outcome)))))
    return outcome.result


def _with_remedy(message: str) -> str:
    """A full disk or memory fails many models at once, each in its own words."""
    for cause, remedy in _REMEDIES.items():
        if cause in message:
            return f"{cause}. {remedy}"
    return message


def _failures(outcome: Any) -> list[str]:
    if outcome.exception:
        return [_without_dbt_frame(str(outcome.exception) or "The build was interrupted.")]
    return [
        f"The check {result.node.name} failed. This is a fault in crowdcast: please report it."
        if result.status == "fail"
        else _without_dbt_frame(result.message)
        for result in outcome.result
        if result.status in ("error", "fail")
    ]


def _without_dbt_frame(message: str) -> str:
    frame = re.compile(
        r"\s*((Compilation|Runtime|Database) Error\b|> (in|called by) |at \S+\(.*\)$)"
    )
    lines = [line.removeprefix("  ") for line in message.splitlines() if not frame.match(line)]
    return "\n".join(lines).strip()
