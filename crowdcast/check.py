"""`crowdcast check`: read and clean a log as a build would, and say what came of it."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb

from crowdcast import engine
from crowdcast.inputs.loading import Loaded, load_input
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import DURATION
from crowdcast.rendering import Renderer
from crowdcast.sql import one_row
from crowdcast.summary import printable

MAX_FILES_SHOWN = 20
_MODELS = {
    "stg_crowdcast__tasks": "view",
    "stg_crowdcast__jobs": "view",
    "int_crowdcast__job_rows": "table",
    "int_crowdcast__rejections": "table",
}


def clean(con: duckdb.DuckDBPyConnection, variables: Mapping[str, Any]) -> list[Loaded]:
    """Leaves the staging models and their rejections in `con`, and the view `used`."""
    project = Renderer(variables)
    options = ReadOptions(**project.macros.read_options())
    loaded = [
        each
        for name in ("tasks", "jobs")
        for each in load_input(
            con, name, variables.get(f"crowdcast_{name}"), f"crowdcast_input_{name}", options
        )
    ]
    con.execute("set timezone = 'UTC'")
    for model, kind in _MODELS.items():
        con.execute(f"create {kind} {model} as {project.model(model)}")
    con.execute(
        "create view used as from stg_crowdcast__tasks anti join int_crowdcast__rejections using (row_id)"
    )
    return loaded


def check(variables: Mapping[str, Any]) -> str:
    with (
        tempfile.TemporaryDirectory(prefix="crowdcast-") as scratch,
        duckdb.connect(Path(scratch, "check.duckdb")) as con,
    ):
        engine.configure(con, None)
        loaded = clean(con, variables)
        lines = [_describe(each) for each in loaded[:MAX_FILES_SHOWN]]
        if len(loaded) > MAX_FILES_SHOWN:
            lines.append(f"... and {len(loaded) - MAX_FILES_SHOWN:,} more files.")
        lines += ["", *_used(con), *_rejected(con)]
    return "\n".join(map(printable, lines))


def _describe(loaded: Loaded) -> str:
    match = loaded.match
    if match.format:
        return f"{loaded.table.name}: {match.format.platform} export"
    columns = [
        ours
        + ("" if theirs.name == ours else f" from `{theirs.name}`")
        + (
            f" in {match.duration_unit}"
            if ours == DURATION and match.duration_unit not in (None, "ms")
            else ""
        )
        for ours, theirs in match.fields.items()
    ]
    unused = [field.name for field in loaded.table.fields if field not in match.fields.values()]
    return f"{loaded.table.name}: {', '.join(columns)}" + (
        f"; not used: {', '.join(unused[:20])}" if unused else ""
    )


def _used(con: duckdb.DuckDBPyConnection) -> list[str]:
    n_tasks, n_people, first, last, hours, pay = one_row(
        con,
        """
        select count(*), count(distinct contributor_id), min(submitted_at), max(submitted_at),
            sum(time_on_task_ms) / 3.6e6, sum(reward)
        from used
        """,
    )
    if not n_tasks:
        return ["No task would be used."]
    jobs = [job for (job,) in con.execute("select distinct job_id from used order by 1").fetchall()]
    optional = ("item_id", "text_content", "label", "gold_label", "unread_values")
    counts = one_row(con, f"select {', '.join(f'count({name})' for name in optional)} from used")
    return [
        f"Tasks: {n_tasks:,}, from {first:%Y-%m-%d %H:%M:%S} to {last:%Y-%m-%d %H:%M:%S} UTC",
        f"Jobs: {len(jobs):,} ({', '.join(jobs[:5])}{', ...' if len(jobs) > 5 else ''})",
        f"Contributors: {n_people:,}",
        "Time on task: " + ("not given" if hours is None else f"{hours:,.3f} hours"),
        "Rewards: " + ("not given" if pay is None else f"{pay:,.3f}"),
        "Tasks with "
        + ", ".join(f"{name}: {count:,}" for name, count in zip(optional, counts, strict=True)),
    ]


def _rejected(con: duckdb.DuckDBPyConnection) -> list[str]:
    reasons = con.execute("""
        select count(*), reason, arg_min(coalesce(row_fault, submitted_at_unread, 'task ' || task_id), row_id)
        from int_crowdcast__rejections join stg_crowdcast__tasks using (row_id)
        group by reason order by 1 desc, reason
    """).fetchall()
    return [f"Rejected rows: {sum(count for count, *_ in reasons):,}"] + [
        f"  {count:,} {reason}" + (f", such as: {example}" if example else "")
        for count, reason, example in reasons
    ]
