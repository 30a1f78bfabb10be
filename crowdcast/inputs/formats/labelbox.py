"""Labelbox: the NDJSON export, with one record a data row."""

from crowdcast.inputs.formats.common import FieldMap, Format, is_true, reading_matter
from crowdcast.inputs.formats.nested import answer_fields, at, by_question, each_of, parsed
from crowdcast.inputs.table import Table

_SKIPPED = "performance_details.skipped"
_CHOICES = """flatten(list_transform(
    json_extract(made, '$.annotations.classifications[*]'),
    lambda asked: list_transform(
        list_filter(
            json_extract(asked, '$.checklist_answers[*].name')
            || [asked -> '$.radio_answer.name', asked -> '$.text_answer.content'],
            lambda given: given is not null
        ),
        lambda given: {question: asked ->> 'name', value: given}
    )
))"""
# An entity's `end` is its last character.
_MARKS = """list_transform(json_extract(made, '$.annotations.objects[*]'), lambda mark: case
    when json_exists(mark, '$.bounding_box') then {question: 'boxes', value: json_merge_patch(
        mark -> 'bounding_box', json_object('label', mark -> 'name')
    )}
    when json_exists(mark, '$.location.end') then {question: 'entities', value: json_object(
        'start', mark -> '$.location.start', 'end', try_cast(mark ->> '$.location.end' as bigint) + 1,
        'label', mark -> 'name'
    )}
end)"""


def _rows(table: Table) -> str:
    projects = parsed(table, "projects")
    done = f"list_filter(labels, lambda each: not {is_true(at('each', _SKIPPED))})"
    return f"""
        select *, {by_question("parts")} as given_answers
        from (
            select *, {_CHOICES} || {_MARKS} as parts
            from (
                select *, {each_of("labels")} as made
                from (
                    select *, nullif(count_if(len({done}) = 0) over (partition by project_id), 0) as untouched_items
                    from (
                        select *, json_extract(project, '$.labels[*]') as labels
                        from (
                            select *, {each_of(f"json_keys({projects})")} as project_id,
                                {each_of(f"json_extract({projects}, '$.*')")} as project
                            from SCAN
                        )
                    )
                )
            )
        )
    """


def _fields(table: Table) -> FieldMap:
    data_row, review = parsed(table, "data_row"), "label_details.reviews[#-1]"
    return {
        "job_id": "project_id",
        "task_id": at("made", "id"),
        "item_id": at(data_row, "id"),
        "contributor_id": at("made", "label_details.created_by"),
        "submitted_at": at("made", "label_details.created_at"),
        "time_on_task_ms": at("made", "performance_details.seconds_to_create"),
        "text_content": reading_matter(f"[{at(data_row, 'row_data')}]"),
        **answer_fields("given_answers"),
        "review_status": f"""case lower({at("made", f"{review}.action")})
            when 'approve' then 'accepted' when 'reject' then 'rejected'
        end""",
        "reviewed_at": at("made", f"{review}.reviewed_at"),
        "skipped": is_true(at("made", _SKIPPED)),
        "job_title": at("project", "name"),
        "untouched_items": "untouched_items::varchar",
    }


LABELBOX = Format(
    "labelbox", (("data_row", "projects"),), _fields, "label details", duration_unit="s", rows=_rows
)
