"""Prodigy: the JSON Lines that `db-out` writes, with one line an answer."""

from crowdcast.inputs.formats.common import FieldMap, Format, column, first_of, job_from_file_name
from crowdcast.inputs.table import Table


def _fields(table: Table) -> FieldMap:
    def parts(name: str, *keys: str) -> str | None:
        """Only the keys that make up the answer, so that equal answers are equal text."""
        kept = ", ".join(f"'{key}', part -> '{key}'" for key in keys)
        found = f"json_extract(try_cast({column(table, name)} as json), '$[*]')"
        return (
            column(table, name)
            and f"to_json(list_transform({found}, lambda part: json_object({kept})))"
        )

    chosen = f"try_cast({column(table, 'accept') or 'null'}::varchar as json)"
    spans, relations = (
        parts("spans", "start", "end", "label"),
        parts("relations", "head", "child", "label"),
    )
    audio = parts("audio_spans", "start", "end", "label")
    marked = (
        f"json_object('spans', {spans}, 'relations', {relations})"
        if spans and relations
        else spans or relations
    )
    question, answer = column(table, "_task_hash"), column(table, "answer")
    who = first_of(column(table, "_annotator_id"), column(table, "_session_id"))
    when = column(table, "_timestamp")
    view = column(table, "_view_id") or "null"
    is_binary = f"coalesce({view} in ('classification', 'ner', 'pos', 'dep'), false)"
    written = (
        f"{chosen}::varchar",
        marked and f"{marked}::varchar",
        audio and f"{audio}::varchar",
        column(table, "user_input"),
    )

    def drawn(name: str, *views: str) -> str:
        """Where the view is for marking, a missing list means that nothing was marked."""
        found = f"try_cast({column(table, name) or 'null'}::varchar as json)"
        return (
            f"'{name}', coalesce({found}, case when {view} in {(*views, '')} then '[]'::json end)"
        )

    answers = f"""json_object(
        'accept', case when {view} = 'choice' or json_array_length({chosen}) > 0 then {chosen} end,
        {drawn("spans", "ner_manual", "spans_manual", "image_manual")},
        {drawn("audio_spans", "audio_manual")},
        'relations', {relations or "null"}, 'user_input', {column(table, "user_input") or "null"}
    )"""
    return {
        "file_job_id": job_from_file_name(table),
        "task_id": when and f"concat_ws('/', {question}, {who or 'null'}, {when})",
        # The same input under another question is another item.
        "item_id": f"if({is_binary}, {question}, {column(table, '_input_hash')})",
        "contributor_id": who,
        "submitted_at": when,
        "text_content": column(table, "text"),
        "label": f"""case
            when {answer} != 'accept' or {is_binary} then {answer}
            when json_array_length({chosen}) = 1 then {chosen} ->> '$[0]'
            else {first_of(*written, answer)}
        end""",
        "answers": f"""case
            when {answer} = 'accept' and not {is_binary}
                then nullif(json_merge_patch('{{}}', {answers})::varchar, '{{}}')
        end""",
        "skipped": f"{answer} = 'ignore'",
    }


PRODIGY = Format(
    "prodigy",
    (("_input_hash", "_task_hash", "answer"),),
    _fields,
    "_timestamp, which Prodigy writes from version 1.11",
)
