"""doccano: the JSONL export, with one file for each person. It has no times."""

from pathlib import Path

from crowdcast.inputs.formats.common import FieldMap, Format, column, job_from_folder
from crowdcast.inputs.formats.nested import parsed
from crowdcast.inputs.table import Table
from crowdcast.sql import literal

_ANSWERS = ("label", "cats", "entities")


def _answer(table: Table, name: str) -> str:
    """An example that someone has not come to has an empty list, like one with nothing to mark."""
    span = "json_object('start', each -> 0, 'end', each -> 1, 'label', each -> 2)"
    entries = f"""list_transform(
        json_extract({parsed(table, name)}, '$[*]'), lambda each: if(json_type(each) = 'ARRAY', {span}, each)
    )"""
    return f"case when len({entries}) > 0 then to_json({entries}) end"


def _fields(table: Table) -> FieldMap:
    entries = [f"{literal(name)}, {_answer(table, name)}" for name in _ANSWERS if table.find(name)]
    answers = f"json_object({', '.join(entries)})::varchar"
    return {
        "job_id": job_from_folder(table),
        "item_id": column(table, "id"),
        "contributor_id": literal(Path(table.name).stem),
        "label": answers,
        "answers": answers,
        "text_content": column(table, "text"),
    }


DOCCANO = Format(
    "doccano",
    tuple(("id", "text", "Comments", name) for name in _ANSWERS),
    _fields,
    None,
    confirm=lambda table: not (table.separator or table.find("submitted_at", "contributor_id")),
)
