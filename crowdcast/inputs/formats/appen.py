"""Appen, Figure Eight and CrowdFlower: the full report, with one row a judgment."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    as_answers,
    as_label,
    as_text,
    column,
    is_true,
    job_from_file_name,
    varying,
)
from crowdcast.inputs.table import Field, Table, plain

# The platform's own columns, also where a re-saved file has lost their underscore.
_OWN = {
    "unitid", "createdat", "golden", "id", "missed", "startedat", "tainted", "channel", "trust",
    "workerid", "country", "region", "city", "ip", "origgolden",
}  # fmt: skip


def _fields(table: Table) -> FieldMap:
    item, worker = column(table, "_unit_id"), column(table, "_worker_id")
    started, submitted = column(table, "_started_at"), column(table, "_created_at")
    authors = {
        field.name: field
        for field in table.fields
        if plain(field.name) not in _OWN and not field.name.startswith("_")
    }
    gold = {
        name[:-5]: field
        for name, field in authors.items()
        if name.lower().endswith(("_gold", " gold"))
    }
    gold = {name: field for name, field in gold.items() if name in authors}
    others = [
        field for name, field in authors.items() if not plain(name).endswith(("gold", "goldreason"))
    ]
    answers = {field.name: field for field in varying(table, str(item), others)}
    answers |= {name: authors[name] for name in gold}
    # Where test questions check some answers, those are the label, so that the two compare.
    gold = _filled(table, gold)
    return {
        "file_job_id": job_from_file_name(table, r"(?:^f|job_)(\d+)"),
        "task_id": column(table, "_id"),
        "item_id": item,
        "contributor_id": worker,
        "started_at": started,
        "submitted_at": submitted,
        "page_id": started and submitted and f"concat_ws(' ', {worker}, {started}, {submitted})",
        "text_content": as_text(
            {field.name: field for field in others if field.name not in answers}
        ),
        "label": as_label({name: answers[name] for name in gold or answers}),
        "gold_label": as_label(gold),
        "answers": as_answers(answers),
        "gold_answers": as_answers(gold),
        "review_status": f"case when {is_true(column(table, '_tainted'))} then 'rejected' end",
    }


def _filled(table: Table, fields: dict[str, Field]) -> dict[str, Field]:
    if not fields:
        return {}
    counts = ", ".join(f"count(nullif({field.text}, 'NA'))" for field in fields.values())
    (filled,) = table.run(lambda scan: f"select {counts} from {scan}")
    return {
        name: field for (name, field), count in zip(fields.items(), filled, strict=True) if count
    }


APPEN = Format(
    "appen",
    (("_unit_id", "_worker_id"),),
    _fields,
    "_created_at, in the full report",
    date_order="mdy",
)
