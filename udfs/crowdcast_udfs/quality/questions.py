"""Split one task's answer into its questions, whichever of the usual shapes it has."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from crowdcast_udfs.quality.marks import read_marks
from crowdcast_udfs.quality.spelling import as_json, json_text

# Label Studio's types of result, and what they say of a question's kind.
_TYPES = {"choices": "choices", "taxonomy": "choices", "rating": "rating", "number": "number"}
# Keys under which tools wrap a single answer.
_WRAPPERS = {
    *("choices", "taxonomy", "rating", "number", "text", "selected"),
    *("label", "labels", "entities", "boundingBoxes"),
}


class Answer(NamedTuple):
    question: str | None  # None where the text is the answer to the only one
    given_type: str | None
    label: str | None


def split(text: str) -> list[Answer]:
    """One with no label if nothing was answered."""
    given = as_json(text)
    if isinstance(given, dict) and read_marks(text) is None:
        answers = list(_from_form(given))
    elif _has_key(given, "from_name"):
        answers = list(_from_results(given))
    elif _has_key(given, "task"):
        answers = list(_from_form(dict(_by_task(given))))
    else:
        answers = [Answer(None, None, text if given is None else _plain(given))]
    return [each for each in answers if each.label is not None] or [Answer(None, None, None)]


def _has_key(given: Any, key: str) -> bool:
    return isinstance(given, list) and any(isinstance(each, dict) and key in each for each in given)


def _from_form(form: dict[str, Any]) -> Iterator[Answer]:
    for name, value in form.items():
        parsed = as_json(value) if isinstance(value, str) else value
        if name == "taskAnswers" and isinstance(parsed, list):  # MTurk's whole form in one cell
            for part in parsed:
                yield from _from_form(part) if isinstance(part, dict) else ()
        elif _has_key(parsed, "from_name"):
            yield from _from_results(parsed)
        else:
            given_type = "regions" if name == "audio_spans" else None
            if _has_key(parsed, "rating"):
                given_type = "rating"
            yield Answer(name, given_type, _plain(value if parsed is None else parsed))


def _by_task(annotations: list[Any]) -> Iterator[tuple[str, Any]]:
    """Zooniverse's. A combined task holds others."""
    for each in annotations:
        if isinstance(each, dict) and _has_key(each.get("value"), "task"):
            yield from _by_task(each["value"])
        elif isinstance(each, dict):
            yield str(each.get("task")), each.get("value")


def _from_results(results: list[Any]) -> Iterator[Answer]:
    """Label Studio's, with one result for each mark."""
    by_name = defaultdict(list)
    for result in results:
        if (
            isinstance(result, dict)
            and "from_name" in result
            and isinstance(result.get("value"), dict)
        ):
            by_name[str(result["from_name"])].append(result)
    for name, parts in by_name.items():
        values = [part["value"] for part in parts]
        is_timed = "original_length" in parts[0] or "channel" in values[0]
        given_type = "regions" if is_timed else _TYPES.get(str(parts[0].get("type")))
        yield Answer(name, given_type, _plain(values))


def _plain(value: Any) -> str | None:
    """Without its wrappers. A group of tick boxes gives those that are ticked."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        inner = _unwrapped(value[0])
        value = value if inner is value[0] else inner
    elif isinstance(value, dict):
        value = _unwrapped(value)
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        value = value[0]
    text = value if isinstance(value, str) else json_text(value)
    return None if value is None else text.strip() or None


def _unwrapped(record: dict[str, Any]) -> Any:
    if record and all(isinstance(each, bool) for each in record.values()):
        return [name for name, is_ticked in record.items() if is_ticked]
    if read_marks(json_text(record)) is None:
        kept = record.keys() - {"inputImageProperties"}
        if len(kept) == 1 and kept <= _WRAPPERS:
            return record[kept.pop()]
    return record
