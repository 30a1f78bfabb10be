"""SageMaker Ground Truth: the worker responses, with one file an item."""

from crowdcast.inputs.formats.common import FieldMap, Format, column, job_from_file_name
from crowdcast.inputs.formats.nested import answer_fields, at, each_of, parsed
from crowdcast.inputs.table import OWN_FILE, Table
from crowdcast.sql import literal

_PLACE = literal(r"([^/]+)/annotations/worker-response/iteration-(\d+)/(\d+)/")


def _rows(table: Table) -> str:
    answers = f"json_extract({parsed(table, 'answers')}, '$[*]')"
    return f"select *, {each_of(answers)} as response from SCAN"


def _fields(table: Table) -> FieldMap:
    path = column(table, OWN_FILE) or literal(table.name)
    job, iteration, number = (
        f"nullif(regexp_extract({path}, {_PLACE}, {n}), '')" for n in (1, 2, 3)
    )
    # Each iteration numbers its items afresh.
    item = f"coalesce(if({iteration} = '1', '', {iteration} || '/') || {number}, parse_filename({path}))"
    return {
        "job_id": job,
        "file_job_id": job_from_file_name(table),
        "task_id": f"concat({item}, ':', {at('response', 'workerId')})",
        "item_id": item,
        "contributor_id": at("response", "workerId"),
        "started_at": at("response", "acceptanceTime"),
        "submitted_at": at("response", "submissionTime"),
        "time_on_task_ms": at("response", "timeSpentInSeconds"),
        **answer_fields("(response -> 'answerContent')"),
    }


def _names_workers(table: Table) -> bool:
    answers = column(table, "answers")
    return bool(
        table.run(lambda scan: f"from {scan} where contains({answers}, 'workerId') limit 1")
    )


SAGEMAKER = Format(
    "sagemaker",
    (("answers",),),
    _fields,
    "submissionTime",
    duration_unit="s",
    rows=_rows,
    confirm=_names_workers,
)
