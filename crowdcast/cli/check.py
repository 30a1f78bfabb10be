"""`crowdcast check`: build the cleaned log alone, in a scratch folder, and say what came of it."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb

from crowdcast.cli import project
from crowdcast.cli.summary import printable
from crowdcast.sql import one_row

MAX_FILES_SHOWN = 20
_LOGGED_BY_STAGING = "crowdcast read "


def check(variables: Mapping[str, Any]) -> str:
    sources: list[str] = []
    notices: list[str] = []

    def on_event(event: Any) -> None:
        if event.info.name == "JinjaLogDebug" and event.data.msg.startswith(_LOGGED_BY_STAGING):
            sources.append(event.data.msg.removeprefix(_LOGGED_BY_STAGING))
        elif event.info.name == "JinjaLogInfo" and event.data.node_info.resource_type == "model":
            notices.append(event.data.msg)

    with tempfile.TemporaryDirectory(prefix="crowdcast-") as folder:
        scratch = Path(folder)
        unused_results = {"crowdcast_db": project.as_plain_text(str(scratch / "unused.duckdb"))}
        command = ["run", "--select", "+crowdcast__tasks", "+crowdcast__rejected_tasks"]
        project.run_dbt(command, {**variables, **unused_results}, "duckdb", scratch, on_event)
        lines = sorted(sources)[:MAX_FILES_SHOWN]
        if len(sources) > MAX_FILES_SHOWN:
            lines.append(f"... and {len(sources) - MAX_FILES_SHOWN:,} more files.")
        with duckdb.connect(project.work_file(scratch)) as con:
            con.execute("use main_crowdcast; set timezone = 'UTC'")
            lines += [*notices, "", *_used(con), *_rejected(con)]
    return "\n".join(map(printable, lines))


def _used(con: duckdb.DuckDBPyConnection) -> list[str]:
    n_tasks, n_people, first, last, hours, pay = one_row(
        con,
        """
        select count(*), count(distinct contributor_id), min(submitted_at), max(submitted_at),
            sum(work_ms) / 3.6e6, sum(reward)
        from tasks
        """,
    )
    if not n_tasks:
        return ["No task would be used."]
    jobs = [
        job for (job,) in con.execute("select distinct job_id from tasks order by 1").fetchall()
    ]
    optional = ("item_id", "text_content", "label", "gold_label", "unread_values")
    counts = one_row(con, f"select {', '.join(f'count({name})' for name in optional)} from tasks")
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
        select count(*), reason, min(coalesce(detail, 'task ' || task_id))
        from rejected_tasks group by reason order by 1 desc, reason
    """).fetchall()
    return [f"Rejected rows: {sum(count for count, *_ in reasons):,}"] + [
        f"  {count:,} {reason}" + (f", such as: {example}" if example else "")
        for count, reason, example in reasons
    ]
