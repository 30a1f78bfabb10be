"""Zooniverse: the classifications export."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    anonymous,
    column,
    is_true,
    reading_matter,
)
from crowdcast.inputs.formats.nested import parsed
from crowdcast.inputs.table import Table


def _rows(table: Table) -> str:
    # Both ends come from the browser: its clock may be off, but their difference is not.
    started, finished = (
        f"epoch_ms(try_cast({parsed(table, 'metadata')} ->> '{key}' as timestamptz))"
        for key in ("started_at", "finished_at")
    )
    # Some pages keep one start for a run of classifications. Each then began when the last ended.
    person = column(table, "user_name") or "null"
    last_end = f"lag(finished_ms) over (partition by {person}, started_ms order by finished_ms)"
    return f"""
        select *, finished_ms - if(started_ms is null, null, greatest(started_ms, {last_end})) as worked_ms
        from (select *, {started} as started_ms, {finished} as finished_ms, row_number() over () as place from SCAN)
        order by place
    """


def _fields(table: Table) -> FieldMap:
    name = column(table, "user_name")
    values = f"json_extract({parsed(table, 'annotations')}, '$[*].value')"
    label = f"""case len({values})
        when 0 then null when 1 then {values}[1] ->> '$' else to_json({values})::varchar
    end"""
    answers = f"case when len({values}) > 0 then {parsed(table, 'annotations')}::varchar end"
    subject = f"json_extract_string({parsed(table, 'subject_data')}, '$.*.*')"
    return {
        "job_id": column(table, "workflow_id"),
        "task_id": column(table, "classification_id"),
        "item_id": column(table, "subject_ids"),
        # An anonymous volunteer's name is made from their address.
        "contributor_id": name
        and f"if(starts_with({name}, 'not-logged-in'), {anonymous(name)}, {name})",
        "submitted_at": column(table, "created_at"),
        "time_on_task_ms": "worked_ms::varchar",
        "text_content": reading_matter(
            f"list_filter({subject}, lambda value: not starts_with(value, '{{'))"
        ),
        "label": label,
        "gold_label": f"case when {is_true(column(table, 'gold_standard'))} then {label} end",
        "answers": answers,
        "gold_answers": f"case when {is_true(column(table, 'gold_standard'))} then {answers} end",
        "job_title": column(table, "workflow_name"),
    }


ZOONIVERSE = Format(
    "zooniverse", (("classification_id", "workflow_id"),), _fields, "created_at", rows=_rows
)
