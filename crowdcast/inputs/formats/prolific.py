"""Prolific: a study's submissions. Its demographic columns are never read."""

from crowdcast.inputs.formats.common import FieldMap, Format, column, job_from_file_name
from crowdcast.inputs.table import Table

_UNFINISHED = "('RETURNED', 'TIMEDOUT', 'SCREENEDOUT', 'ACTIVE', 'RESERVED')"


def _fields(table: Table) -> FieldMap:
    status = column(table, "Status")
    return {
        "file_job_id": job_from_file_name(table, r"export_([0-9a-f]{24})"),
        "task_id": column(table, "Submission id"),
        "contributor_id": column(table, "Participant id"),
        "started_at": column(table, "Started at"),
        "submitted_at": column(table, "Completed at"),
        "time_on_task_ms": column(table, "Time taken"),
        "review_status": status,
        "reviewed_at": column(table, "Reviewed at"),
        "skipped": f"coalesce(regexp_replace(upper({status}), '[^A-Z]', '', 'g') in {_UNFINISHED}, false)",
    }


PROLIFIC = Format(
    "prolific",
    (("Participant id", "Started at", "Time taken", "Status"),),
    _fields,
    "Completed at",
    duration_unit="s",
)
