"""Label Studio: JSON with annotations nested in items, and storage's file for each annotation."""

from functools import partial

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    column,
    first_of,
    is_true,
    job_from_file_name,
    reading_matter,
)
from crowdcast.inputs.formats.nested import at, each_of, parsed
from crowdcast.inputs.table import Table
from crowdcast.sql import literal

PROJECT_IN_NAME = r"project-(\d+)-at"
_ANNOTATION_KEYS = (
    "id", "completed_by", "created_at", "lead_time", "result", "ground_truth", "last_action", "reviews",
    "was_cancelled",
)  # fmt: skip


def _item_rows(table: Table) -> str:
    annotations = f"json_extract({parsed(table, 'annotations', 'completions')}, '$[*]')"
    done = f"list_filter(annotations, lambda each: not {is_true(at('each', 'was_cancelled'))})"
    project = column(table, "project") or "null"
    # Only an export that includes untouched items shows how much is left. A skipped one is left too.
    return f"""
        select *, {each_of("annotations")} as annotation
        from (
            select *, case
                when bool_or(len(annotations) = 0) over own then count_if(len({done}) = 0) over own
            end as untouched_items
            from (select *, {annotations} as annotations from SCAN)
            window own as (partition by {project})
        )
    """


def _stored_rows(table: Table) -> str:
    entries = [
        f"{literal(key)}, coalesce({parsed(table, key)}, to_json({column(table, key)}))"
        for key in _ANNOTATION_KEYS
        if table.find(key)
    ]
    return f"select *, json_object({', '.join(entries)}) as annotation from SCAN"


def _annotation_fields() -> FieldMap:
    annotation = partial(at, "annotation")
    values = "json_extract(annotation, '$.result[*].value')"
    one_choice = f"len({values}) = 1 and json_array_length({values}[1], '$.choices') = 1"
    label = f"""case
        when {one_choice} then {values}[1] ->> '$.choices[0]'
        when len({values}) = 1 and json_exists({values}[1], '$.rating') then {values}[1] ->> '$.rating'
        when len({values}) > 0 then to_json({values})::varchar
    end"""
    answers = f"""case
        when len({values}) = 0 then '{{}}'
        when json_exists(annotation, '$.result[0].from_name') then {annotation("result")}
    end"""
    return {
        "task_id": annotation("id"),
        "contributor_id": first_of(
            *map(annotation, ("completed_by.id", "completed_by.email", "completed_by"))
        ),
        "submitted_at": annotation("created_at"),
        "time_on_task_ms": annotation("lead_time"),
        "label": label,
        "gold_label": f"case when {is_true(annotation('ground_truth'))} then {label} end",
        "answers": answers,
        "gold_answers": f"case when {is_true(annotation('ground_truth'))} then {answers} end",
        "review_status": f"""case
            when {annotation("last_action")} is not null then {annotation("last_action")}
            else case {annotation("reviews[#-1].accepted")} when 'true' then 'accepted' when 'false' then 'rejected' end
        end""",
        "reviewed_at": annotation("reviews[#-1].created_at"),
        "skipped": is_true(annotation("was_cancelled")),
    }


def _item_fields(table: Table) -> FieldMap:
    return _annotation_fields() | {
        "job_id": column(table, "project"),
        "file_job_id": job_from_file_name(table, PROJECT_IN_NAME),
        "item_id": column(table, "id"),
        "text_content": reading_matter(f"json_extract_string({parsed(table, 'data')}, '$.*')"),
        "untouched_items": "untouched_items::varchar",
        "job_title": column(table, "project_title"),  # these two are added by `crowdcast pull`
        "job_target": column(table, "project_target"),
    }


def _stored_fields(table: Table) -> FieldMap:
    item = parsed(table, "task")
    return _annotation_fields() | {
        "job_id": first_of(column(table, "project"), at(item, "project")),
        "file_job_id": job_from_file_name(table),
        "item_id": first_of(at(item, "id"), column(table, "task")),
        "text_content": reading_matter(f"json_extract_string({item}, '$.data.*')"),
    }


LABEL_STUDIO_JSON = Format(
    "label_studio",
    (("annotations", "data"), ("completions", "data")),
    _item_fields,
    "created_at",
    duration_unit="s",
    rows=_item_rows,
)
LABEL_STUDIO_STORAGE = Format(
    "label_studio",
    (("completed_by", "result", "task", "lead_time"),),
    _stored_fields,
    "created_at",
    duration_unit="s",
    rows=_stored_rows,
)
