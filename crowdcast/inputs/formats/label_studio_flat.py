"""Label Studio's JSON-MIN and CSV, in which a task's own data and its answers stand side by side."""

from dataclasses import dataclass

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
)
from crowdcast.inputs.formats.label_studio import PROJECT_IN_NAME
from crowdcast.inputs.table import Field, Table, listed, plain

_OWN = {
    "id", "annotationid", "annotator", "createdat", "updatedat", "leadtime", "agreement", "wascancelled",
}  # fmt: skip
_RESULT = r'^\[?\s*\{.*"(choices|rating|taxonomy|number|\w*labels)"\s*:'
_ITEMS_THAT_SHOW_A_CONSTANT = 10  # each done by several people, who never differ on it


@dataclass(frozen=True)
class _Evidence:
    """Numbers of items."""

    filled: int
    distinct: int
    filled_though_untouched: int
    differing: int
    shaped_as_result: int
    prose: int
    links: int


def _evidence(table: Table, fields: list[Field]) -> tuple[int, int, int, dict[Field, _Evidence]]:
    """How many items are done, untouched and done twice, and what each column holds for them."""
    item, task = column(table, "id") or "null", column(table, "annotation_id")
    by_item, measures = [], []
    for n, field in enumerate(fields):
        text = f"nullif({field.text}, '')"
        by_item.append(f"min({text}) as v{n}, min(hash({text})) != max(hash({text})) as differs{n}")
        measures.append(rf"""[
            count(v{n}) filter (n_done > 0), count(distinct v{n}) filter (n_done > 0),
            count(v{n}) filter (n_done = 0), count(*) filter (differs{n}),
            count(*) filter (regexp_matches(v{n}, '{_RESULT}')),
            count(*) filter (regexp_matches(v{n}, '\S\s+\S') or strlen(v{n}) > 20),
            count(v{n}) filter ({reading_matter(f"[v{n}]")} is null and try_cast(v{n} as double) is null)
        ]""")
    ((n_done, n_untouched, n_repeated, found),) = table.run(
        lambda scan: (
            f"""
            select count(*) filter (n_done > 0), count(*) filter (n_done = 0),
                count(*) filter (n_done > 1), [{", ".join(measures)}]
            from (
                select {", ".join([f"count({task}) as n_done", *by_item])}
                from {scan} where row_fault is null group by {item}
            )
        """
        )
    )
    evidence = {field: _Evidence(*each) for field, each in zip(fields, found, strict=True)}
    return n_done, n_untouched, n_repeated, evidence


def _written_after_id(table: Table) -> list[Field] | None:
    """JSON-MIN writes the data, then `id`, then the answers. Null where that order is lost."""
    names = [field.name for field in table.fields]
    if table.separator or "id" not in names[1:] or names == sorted(names):
        return None
    return table.fields[names.index("id") + 1 :]


def _tell_apart(table: Table, fields: list[Field]) -> tuple[list[Field], list[Field]]:
    """The answers, and the columns that could be either. A column's name is no evidence."""
    n_done, n_untouched, n_repeated, seen = _evidence(table, fields)
    left = [each for each in fields if seen[each].filled and not seen[each].filled_though_untouched]
    if (after_id := _written_after_id(table)) is not None:
        return [each for each in left if each in after_id], []

    answers = [
        each
        for each in left
        if seen[each].differing
        or seen[each].shaped_as_result
        or (n_untouched and seen[each].filled > n_done / 2)
    ]
    if answers and n_repeated >= _ITEMS_THAT_SHOW_A_CONSTANT:
        return answers, []
    left = [each for each in left if each not in answers and not seen[each].links]
    texts = [
        each
        for each in left
        if min(seen[each].prose, seen[each].distinct) > 0.8 * seen[each].filled
    ]
    shows_data = any(each.links or each.filled_though_untouched for each in seen.values())
    # An item has some data, and work has some answer.
    if not shows_data and len(texts) == 1:
        left.remove(texts[0])
    return (left, []) if not answers and len(left) == 1 else (answers, left)


def _fields(table: Table) -> FieldMap:
    authors = [field for field in table.fields if plain(field.name) not in _OWN]
    answers, in_doubt = _tell_apart(table, authors)
    if in_doubt:
        table.notices["label"] = (
            f"{table.name} does not show whether {listed(in_doubt)} came with the items or from "
            "the annotators, so none of these is judged. Name the answer with --column label=NAME, or "
            "export JSON."
        )
    inputs = [field for field in authors if field not in answers]
    text = [field for field in inputs if plain(field.name) == "text"] or inputs
    task = column(table, "annotation_id")
    return {
        "file_job_id": job_from_file_name(table, PROJECT_IN_NAME),
        "task_id": task,
        "item_id": column(table, "id"),
        "contributor_id": column(table, "annotator"),
        "submitted_at": column(table, "created_at"),
        "time_on_task_ms": column(table, "lead_time"),
        "text_content": as_text({field.name: field for field in text}),
        "label": as_label({field.name: field for field in answers}),
        "answers": as_answers({field.name: field for field in answers}),
        "skipped": f"{task} is null or {is_true(column(table, 'was_cancelled'))}",
    }


LABEL_STUDIO_FLAT = Format(
    "label_studio", (("annotation_id", "annotator"),), _fields, "created_at", duration_unit="s"
)
