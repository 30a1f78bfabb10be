"""Label Studio: JSON with annotations nested in items, and the flat JSON-MIN and CSV."""

from crowdcast.inputs.formats.common import (
    FieldMap,
    Format,
    as_answers,
    as_label,
    as_text,
    column,
    first_of,
    is_true,
    job_from_file_name,
    reading_matter,
    varying,
)
from crowdcast.inputs.table import Table, plain

_PROJECT_IN_NAME = r"project-(\d+)-at"
_OWN = {
    "id",
    "annotationid",
    "annotator",
    "createdat",
    "updatedat",
    "leadtime",
    "agreement",
    "wascancelled",
}
# What the stock templates call their answers.
_USUAL_ANSWERS = {
    "label",
    "labels",
    "choice",
    "choices",
    "sentiment",
    "answer",
    "rating",
    "tag",
    "transcription",
}


def _annotation_rows(table: Table) -> str:
    annotations = f"try_cast({column(table, 'annotations')} as json)"
    project = column(table, "project") or "null"
    # Only an export that includes untouched items shows how much is left.
    return f"""
        select *, unnest(json_extract(annotations, '$[*]')) as annotation
        from (
            select *, {annotations} as annotations,
                nullif(count_if(json_array_length({annotations}) = 0) over (partition by {project}), 0)
                    as untouched_items
            from SCAN
        )
    """


def _nested_fields(table: Table) -> FieldMap:
    def annotation(path: str) -> str:
        return f"(annotation ->> '$.{path}')"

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
        "job_id": column(table, "project"),
        "file_job_id": job_from_file_name(table, _PROJECT_IN_NAME),
        "task_id": annotation("id"),
        "item_id": column(table, "id"),
        "contributor_id": first_of(
            *map(annotation, ("completed_by.id", "completed_by.email", "completed_by"))
        ),
        "submitted_at": annotation("created_at"),
        "time_on_task_ms": annotation("lead_time"),
        "text_content": reading_matter(
            f"json_extract_string(try_cast({column(table, 'data')} as json), '$.*')"
        ),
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
        "untouched_items": "untouched_items::varchar",
    }


def _flat_fields(table: Table) -> FieldMap:
    names = [plain(field.name) for field in table.fields]
    authors = [field for field in table.fields if plain(field.name) not in _OWN]
    item, task = column(table, "id"), column(table, "annotation_id")
    answers = [field for field in authors if plain(field.name) in _USUAL_ANSWERS]
    if not table.separator and "id" in names:  # JSON-MIN has its answers between these two keys
        answers += table.fields[names.index("id") + 1 : names.index("annotator")]
    answers += varying(table, item, authors) if item else []
    answers = [field for field in authors if field in answers]
    inputs = [field for field in authors if field not in answers]
    text = [field for field in inputs if plain(field.name) == "text"] or inputs
    return {
        "file_job_id": job_from_file_name(table, _PROJECT_IN_NAME),
        "task_id": task,
        "item_id": item,
        "contributor_id": column(table, "annotator"),
        "submitted_at": column(table, "created_at"),
        "time_on_task_ms": column(table, "lead_time"),
        "text_content": as_text({field.name: field for field in text}),
        "label": as_label({field.name: field for field in answers}),
        "answers": as_answers({field.name: field for field in answers}),
        "skipped": f"{task} is null or {is_true(column(table, 'was_cancelled'))}",
    }


LABEL_STUDIO_JSON = Format(
    "label_studio",
    (("annotations", "data"),),
    _nested_fields,
    "created_at",
    duration_unit="s",
    rows=_annotation_rows,
)
LABEL_STUDIO_FLAT = Format(
    "label_studio", (("annotation_id", "annotator"),), _flat_fields, "created_at", duration_unit="s"
)
