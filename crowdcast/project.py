"""Run the bundled dbt project through dbt's own runner."""

import errno
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from crowdcast.errors import CrowdcastError

Progress = Callable[[str], None]

_DISK = "Free some space beside the results: a build needs about five times the size of its input."
_REMEDIES = {
    os.strerror(errno.ENOSPC): _DISK,
    os.strerror(errno.EDQUOT): _DISK,
    os.strerror(errno.EFBIG): _DISK,
    "Out of Memory": "Allow more with --vars '{crowdcast_memory_gb: 16}'.",
}


def project_dir() -> Path:
    """A wheel carries the project inside the package; in a checkout it is the root."""
    package = Path(__file__).resolve().parent
    bundled = package / "dbt_project"
    return bundled if bundled.is_dir() else package.parent


def as_plain_text(value: str) -> str:
    """dbt renders a var that is text as Jinja, which a path must not be."""
    return value.replace("{", "{{ '{' }}")


def build(
    variables: Mapping[str, Any], progress: Progress, selector: str, target: str, scratch: Path
) -> None:
    """All that dbt writes, apart from the results, goes to `scratch`."""
    progress("starting dbt")
    from dbt.cli.main import dbtRunner

    def on_event(event: Any) -> None:
        if event.info.name == "JinjaLogInfo":
            progress(event.data.msg + "\n")
        elif event.info.name == "LogStartLine":
            node = event.data.node_info
            if node.resource_type == "model":
                name = node.node_name.split("__")[-1]
                progress(f"[{event.data.index}/{event.data.total}] {name}")

    os.environ["CROWDCAST_WORK_FILE"] = str(Path(scratch, "crowdcast_work.duckdb"))
    arguments = [
        "build",
        *("--project-dir", str(project_dir())),
        *("--profiles-dir", str(project_dir() / "profiles")),
        *("--profile", "crowdcast", "--target", target),
        *("--target-path", str(scratch), "--log-path", str(scratch)),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--exclude-resource-type", "unit_test"),
        *("--selector", selector),
        *("--no-write-json", "--no-partial-parse", "--no-send-anonymous-usage-stats"),
        *("--vars", json.dumps(variables, default=str, ensure_ascii=False)),
    ]
    outcome = dbtRunner(callbacks=[on_event]).invoke(arguments)
    if not outcome.success:
        raise CrowdcastError(_with_remedy("\n".join(dict.fromkeys(_failures(outcome)))))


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
