"""Potato: each person's `user_state.json`, the only file with both their answers and their times."""

from pathlib import Path

from crowdcast.inputs.formats.common import FieldMap, Format, column
from crowdcast.inputs.formats.nested import answer_fields, at, by_question, each_of, parsed
from crowdcast.inputs.table import Table
from crowdcast.sql import literal

# An entry is a pair of a control and its value. A choice is the control's name, a typed answer its
# value, and a row of a matrix both.
_CHOSEN = """{question: entry ->> '$[0].schema', value: to_json(case
    when (entry ->> '$[0].name') in ('text_box', 'slider', 'number') then entry ->> '$[1]'
    when (entry ->> '$[1]') in (entry ->> '$[0].name', 'true', 'on') then entry ->> '$[0].name'
    else concat(entry ->> '$[0].name', ': ', entry ->> '$[1]')
end)}"""
_MARKED = """{question: entry ->> '$[0].schema', value: json_object(
    'start', entry -> '$[0].start', 'end', entry -> '$[0].end', 'label', entry -> '$[0].name'
)}"""


def _rows(table: Table) -> str:
    def by_item(name: str, kind: str) -> str:
        return f"coalesce(try_cast({parsed(table, name)} as map(varchar, {kind})), map())"

    labels = by_item("instance_id_to_label_to_value", "json[]")
    spans = by_item("instance_id_to_span_to_value", "json[]")
    behaviour = by_item("instance_id_to_behavioral_data", "json")
    own = f"""{{
        item: item, behaviour: behaviours[item],
        parts: list_transform(coalesce(labels[item], []), lambda entry: {_CHOSEN})
            || list_transform(coalesce(spans[item], []), lambda entry: {_MARKED})
    }}"""
    items = (
        f"list_transform(list_distinct(map_keys(labels) || map_keys(spans)), lambda item: {own})"
    )
    return f"""
        select *, {by_question("done.parts")} as given_answers
        from (
            select row_fault, person, {each_of(items)} as done
            from (
                select row_fault, {column(table, "user_id")} as person, {labels} as labels,
                    {spans} as spans, {behaviour} as behaviours
                from SCAN
            )
        )
    """


def _fields(table: Table) -> FieldMap:
    left, changed = (
        at("done.behaviour", path) for path in ("session_end", "annotation_changes[#-1].timestamp")
    )
    return {
        "job_id": literal(Path(table.name).resolve().parent.parent.name),
        "task_id": "concat(person, ':', done.item)",
        "item_id": "done.item",
        "contributor_id": "person",
        "submitted_at": f"coalesce({left}, {changed})",  # nobody leaves their last item
        "time_on_task_ms": f"nullif({at('done.behaviour', 'total_time_ms')}, '0')",
        **answer_fields("given_answers"),
        "skipped": "len(done.parts) = 0",
    }


POTATO = Format(
    "potato",
    (("user_id", "instance_id_to_label_to_value"),),
    _fields,
    "its behavioural data",
    rows=_rows,
)
