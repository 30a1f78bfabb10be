"""Argilla: records with their responses, nested or flattened. They have no times."""

import re

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    column,
    job_from_file_name,
    reading_matter,
)
from crowdcast.inputs.formats.nested import at, each_of, parsed
from crowdcast.inputs.table import Table
from crowdcast.sql import literal


def _flattened_questions(table: Table) -> list[str]:
    found = (re.fullmatch(r"(.+)\.responses\.users", field.name) for field in table.fields)
    return [match[1] for match in found if match]


def _flattened(table: Table, question: str) -> str:
    values, users, statuses = (
        f"json_extract({parsed(table, f'{question}.responses{end}')}, '$[*]')"
        for end in ("", ".users", ".status")
    )
    response = "json_object('value', given[1], 'user_id', given[2], 'status', given[3])"
    return f"""list_transform(
        list_zip({values}, {users}, {statuses}),
        lambda given: {{question: {literal(question)}, response: {response}}}
    )"""


def _rows(table: Table) -> str:
    responses = f"""flatten(list_transform(
        map_entries(try_cast({parsed(table, "responses")} as map(varchar, json[]))),
        lambda asked: list_transform(asked.value, lambda given: {{question: asked.key, response: given}})
    ))"""
    if questions := _flattened_questions(table):
        responses = f"flatten([{', '.join(_flattened(table, each) for each in questions)}])"
    return f"select *, {each_of(responses)} as answer from SCAN"


def _fields(table: Table) -> FieldMap:
    shown = f"json_extract_string({parsed(table, 'fields')}, '$.*')"
    return {
        "file_job_id": job_from_file_name(table),
        "item_id": column(table, "id"),
        "contributor_id": at("answer.response", "user_id"),
        "question": "answer.question",
        "label": at("answer.response", "value"),
        "text_content": column(table, "text") or reading_matter(shown),
        "skipped": f"coalesce({at('answer.response', 'status')} in ('draft', 'discarded'), false)",
    }


ARGILLA = Format(
    "argilla",
    (("id", "fields", "responses"), ("id", "_server_id")),
    _fields,
    None,
    rows=_rows,
    confirm=lambda table: bool(table.find("responses") or _flattened_questions(table)),
)
