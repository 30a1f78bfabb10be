"""Amazon Mechanical Turk: the website's batch results, and the older command line tools'."""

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
    note, hit_type = column(table, "RequesterAnnotation"), column(table, "HITTypeId")
    batch = note and rf"nullif(regexp_extract({note}, 'BatchId:(\d+)', 1), '')"
    return {
        "job_id": first_of(batch, hit_type, job_from_file_name(table, r"Batch_(\d+)")),
        "task_id": column(table, "AssignmentId"),
        "item_id": column(table, "HITId"),
        "contributor_id": column(table, "WorkerId"),
        "started_at": column(table, "AcceptTime", "AssignmentAcceptTime"),
        "submitted_at": column(table, "SubmitTime", "AssignmentSubmitTime"),
        "time_on_task_ms": column(table, "WorkTimeInSeconds"),
        "text_content": as_text(prefixed(table, "Input")),
        "label": as_label(prefixed(table, "Answer")),
        "answers": as_answers(prefixed(table, "Answer")),
        "review_status": column(table, "AssignmentStatus"),
        "reviewed_at": first_of(column(table, "ApprovalTime"), column(table, "RejectionTime")),
        "reward": column(table, "Reward"),
        # The command line tools also list HITs that nobody has taken.
        "skipped": f"{column(table, 'AssignmentId')} is null and {column(table, 'WorkerId')} is null",
        "job_title": column(table, "Title"),
        "job_type": hit_type,
        "item_target": column(table, "MaxAssignments", "assignments"),
    }


MTURK = Format(
    "mturk", (("HITId", "AssignmentId", "WorkerId"),), _fields, "SubmitTime", duration_unit="s"
)
