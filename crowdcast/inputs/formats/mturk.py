"""Amazon Mechanical Turk: the website's batch results, the older command line tools', and the API's."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    as_answers,
    as_label,
    as_text,
    column,
    first_of,
    job_from_file_name,
    job_from_folder,
    prefixed,
)
from crowdcast.inputs.formats.nested import answer_fields, as_table, each_of, parsed
from crowdcast.inputs.table import OWN_FILE, Table

_ASSIGNMENT_KEYS = (
    "AssignmentId", "HITId", "WorkerId", "AssignmentStatus", "AcceptTime", "SubmitTime", "ApprovalTime",
    "RejectionTime", "Answer",
)  # fmt: skip
_ANSWER = (
    r"<QuestionIdentifier>([^<]*)</QuestionIdentifier>\s*<(?:FreeText|SelectionIdentifier)>([^<]*)<"
)
_ESCAPES = {"lt": "<", "gt": ">", "quot": '"', "apos": "''", "amp": "&"}


def _form_answers(form: str) -> FieldMap:
    """The API gives a form's answers as XML, which DuckDB has no function for."""
    value = "found[2]"
    for name, character in _ESCAPES.items():
        value = f"replace({value}, '&{name};', '{character}')"
    names, values = (f"regexp_extract_all({form}, '{_ANSWER}', {group})" for group in (1, 2))
    entries = f"[(found[1], {value}) for found in list_zip({names}, {values})]"
    distinct = f"len(list_distinct({names})) = len({names})"
    return answer_fields(f"case when {distinct} then to_json(map_from_entries({entries})) end")


def _fields(table: Table) -> FieldMap:
    note, hit_type = column(table, "RequesterAnnotation"), column(table, "HITTypeId")
    batch = note and rf"nullif(regexp_extract({note}, 'BatchId:(\d+)', 1), '')"
    form = None if prefixed(table, "Answer") else column(table, "Answer")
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
    } | (_form_answers(form) if form else {})


def _listed_rows(table: Table) -> str:
    assignments = f"json_extract({parsed(table, 'Assignments')}, '$[*]')"
    return f"select *, {each_of(assignments)} as assignment from SCAN"


def _listed_fields(table: Table) -> FieldMap:
    """A listing is of one HIT, and names no batch."""
    fields = _fields(as_table(table, "assignment", *_ASSIGNMENT_KEYS))
    return fields | {"job_id": job_from_folder(table)}


def _is_listing(table: Table) -> bool:
    keys = {"Assignments", "NumResults", "NextToken", "ResponseMetadata", OWN_FILE}
    return keys.issuperset(field.name for field in table.fields)


MTURK = Format(
    "mturk", (("HITId", "AssignmentId", "WorkerId"),), _fields, "SubmitTime", duration_unit="s"
)
MTURK_LISTING = Format(
    "mturk",
    (("Assignments",),),
    _listed_fields,
    "SubmitTime",
    rows=_listed_rows,
    confirm=_is_listing,
)
