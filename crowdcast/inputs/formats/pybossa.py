"""PyBossa: task runs as JSON or CSV."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    anonymous,
    column,
    first_of,
    job_from_file_name,
)
from crowdcast.inputs.table import Table


def _fields(table: Table) -> FieldMap:
    def run(name: str) -> str | None:
        return column(table, f"task_run__{name}", name)

    created, finished, info = run("created"), run("finish_time"), run("info")
    seconds = f"epoch(try_cast({finished} as timestamp)) - epoch(try_cast({created} as timestamp))"
    return {
        "job_id": first_of(run("project_id"), run("app_id")),
        "file_job_id": job_from_file_name(table),
        "task_id": run("id"),
        "item_id": run("task_id"),
        "contributor_id": first_of(run("user_id"), run("external_uid"), anonymous(run("user_ip"))),
        # Old servers set both times on saving, microseconds apart, which is no duration.
        "started_at": created
        and f"case when coalesce(abs({seconds}) > 0.05, true) then {created} end",
        "submitted_at": finished,
        "label": info
        and f"""case
            when starts_with({info}, '{{') and json_valid({info})
                then json_merge_patch({info}, '{{"task_id": null}}')::varchar
            else {info}
        end""",
    }


PYBOSSA = Format(
    "pybossa",
    (
        ("task_run__finish_time", "task_run__task_id"),
        ("finish_time", "task_id", "project_id", "info"),
        ("finish_time", "task_id", "app_id", "info"),
        ("finish_time", "task_id", "user_id", "user_ip"),
    ),
    _fields,
    "finish_time",
)
