"""Toloka: the assignments file, with one row for each task on a page."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    as_answers,
    as_label,
    as_text,
    column,
    first_of,
    job_from_file_name,
    prefixed,
)
from crowdcast.inputs.table import Table


def _fields(table: Table) -> FieldMap:
    def assignment(name: str) -> str | None:
        return column(table, f"ASSIGNMENT:{name}")

    inputs, link = prefixed(table, "INPUT"), assignment("link")
    page, started, submitted = map(assignment, ("assignment_id", "started", "submitted"))
    item = first_of(assignment("task_id"), f"left(md5({as_label(inputs)}), 16)" if inputs else None)
    return {
        "job_id": link and rf"nullif(regexp_extract({link}, '/task/(\d+)', 1), '')",
        "file_job_id": job_from_file_name(table, r"pool_(\d+)"),
        "task_id": page and item and f"{page} || '/' || {item}",
        "item_id": item,
        "contributor_id": assignment("worker_id"),
        "started_at": submitted and started,
        "submitted_at": submitted or started,  # columns are tick boxes at download
        "page_id": page
        or (started and f"concat_ws(' ', {assignment('worker_id') or 'null'}, {started})"),
        "text_content": as_text(inputs),
        "label": as_label(prefixed(table, "OUTPUT")),
        "gold_label": as_label(prefixed(table, "GOLDEN")),
        "answers": as_answers(prefixed(table, "OUTPUT")),
        "gold_answers": as_answers(prefixed(table, "GOLDEN")),
        "review_status": assignment("status"),
        "reviewed_at": first_of(assignment("accepted"), assignment("rejected")),
        "reward": assignment("reward"),
        "skipped": f"upper(trim({assignment('status') or 'null'})) in ('EXPIRED', 'SKIPPED', 'ACTIVE')",
    }


TOLOKA = Format(
    "toloka",
    (("ASSIGNMENT:assignment_id",), ("ASSIGNMENT:worker_id",), ("ASSIGNMENT:started",)),
    _fields,
    "ASSIGNMENT:submitted",
)
