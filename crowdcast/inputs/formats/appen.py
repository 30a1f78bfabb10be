"""Appen, Figure Eight and CrowdFlower: the full report, with one row a judgment, and the JSON report."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    as_answers,
    as_label,
    as_text,
    column,
    is_true,
    job_from_file_name,
    reading_matter,
    varying,
)
from crowdcast.inputs.formats.nested import answer_fields, at, each_of, parsed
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


def _judgment_rows(table: Table) -> str:
    judgments = f"json_extract({parsed(table, 'results')}, '$.judgments[*]')"
    unit = f"map_entries(try_cast({parsed(table, 'data')} as map(varchar, varchar)))"
    return f"select *, {unit} as unit, {each_of(judgments)} as judgment from SCAN"


def _judgment_fields(table: Table) -> FieldMap:
    worker, started, submitted = (
        at("judgment", key) for key in ("worker_id", "started_at", "created_at")
    )
    shown = "[each.value for each in unit if not regexp_matches(each.key, '(?i)(^|_)id$|^_|_gold(_reason)?$')]"
    gold = "[(each.key[:-6], each.value) for each in unit if ends_with(each.key, '_gold') and each.value != '']"
    expected = answer_fields(f"nullif(to_json(map_from_entries({gold})), '{{}}')")
    return {
        "file_job_id": f"coalesce({column(table, 'job_id') or 'null'}, {job_from_file_name(table)})",
        "task_id": at("judgment", "id"),
        "item_id": column(table, "id"),
        "contributor_id": worker,
        "started_at": started,
        "submitted_at": submitted,
        "page_id": f"concat_ws(' ', {worker}, {started}, {submitted})",
        "text_content": reading_matter(shown),
        **answer_fields("(judgment -> 'data')"),
        "gold_label": expected["label"],
        "gold_answers": expected["answers"],
        "review_status": f"case when {is_true(at('judgment', 'tainted'))} then 'rejected' end",
    }


APPEN_JSON = Format(
    "appen",
    (("judgments_count", "results", "data"),),
    _judgment_fields,
    "created_at",
    rows=_judgment_rows,
)
APPEN = Format(
    "appen",
    (("_unit_id", "_worker_id"),),
    _fields,
    "_created_at, in the full report",
    date_order="mdy",
)
