"""Zooniverse: the classifications export."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    anonymous,
    column,
    is_true,
    reading_matter,
)
from crowdcast.inputs.table import Table


def _fields(table: Table) -> FieldMap:
    def parsed(name: str) -> str:
        return f"try_cast({column(table, name) or 'null'}::varchar as json)"

    # Both ends come from the browser: its clock may be off, but their difference is not.
    started, finished = (
        f"epoch_ms(try_cast({parsed('metadata')} ->> '{key}' as timestamptz))"
        for key in ("started_at", "finished_at")
    )
    name = column(table, "user_name")
    values = f"json_extract({parsed('annotations')}, '$[*].value')"
    label = f"""case len({values})
        when 0 then null when 1 then {values}[1] ->> '$' else to_json({values})::varchar
    end"""
    answers = f"nullif({parsed('annotations')}::varchar, '[]')"
    subject = f"json_extract_string({parsed('subject_data')}, '$.*.*')"
    return {
        "job_id": column(table, "workflow_id"),
        "task_id": column(table, "classification_id"),
        "item_id": column(table, "subject_ids"),
        # An anonymous volunteer's name is made from their address.
        "contributor_id": name
        and f"if(starts_with({name}, 'not-logged-in'), {anonymous(name)}, {name})",
        "submitted_at": column(table, "created_at"),
        "time_on_task_ms": f"({finished} - {started})::varchar",
        "text_content": reading_matter(
            f"list_filter({subject}, lambda value: not starts_with(value, '{{'))"
        ),
        "label": label,
        "gold_label": f"case when {is_true(column(table, 'gold_standard'))} then {label} end",
        "answers": answers,
        "gold_answers": f"case when {is_true(column(table, 'gold_standard'))} then {answers} end",
        "job_title": column(table, "workflow_name"),
    }


ZOONIVERSE = Format("zooniverse", (("classification_id", "workflow_id"),), _fields, "created_at")
