"""How each kind of answer is read. A reader gives None for a cell that is not of its kind."""

import json
import re
from typing import NamedTuple

from crowdcast_udfs.quality.comparisons import LEFT_WINS
from crowdcast_udfs.quality.marks import marks_text, read_marks
from crowdcast_udfs.quality.sets import order_of_choices
from crowdcast_udfs.quality.spelling import as_json, as_number, fold, json_text, number_text

_CASTABLE = re.compile(r"-?\d+(\.\d+)?", re.ASCII)


class Style(NamedTuple):
    """What is particular to one question's cells."""

    separator: str | None = None  # between the choices of a set
    lowest: float | None = None  # a number beyond these is a slip of the finger
    highest: float | None = None
    n_dimensions: int | None = None


class Value(NamedTuple):
    key: str  # equal for two cells with the same answer
    spelling: str


def exact(text: str, style: Style) -> Value | None:
    return Value(text, text)


def word(text: str, style: Style) -> Value | None:
    given = as_json(text)
    if isinstance(given, list) and len(given) == 1 and isinstance(given[0], str | int | float):
        text = str(given[0])  # a single choice, from a tool that could take several
    elif given is not None:
        return Value(fold(json.dumps(given, sort_keys=True)), text)
    return Value(fold(text), text)


def side(text: str, style: Style) -> Value | None:
    return Value(fold(text), fold(text)) if fold(text) in LEFT_WINS else None


def number(text: str, style: Style) -> Value | None:
    text = text.removeprefix("[").removesuffix("]")
    found = as_number(text)
    if found is None:
        return None
    if (
        style.lowest is not None
        and style.highest is not None
        and not style.lowest <= found <= style.highest
    ):
        return None
    return Value(number_text(found), text if _CASTABLE.fullmatch(text) else number_text(found))


def vector(text: str, style: Style) -> Value | None:
    parts = as_json(text)
    if not isinstance(parts, list) or len(parts) != (style.n_dimensions or len(parts)):
        return None
    found = [as_number(str(part)) for part in parts]
    texts = [number_text(each) for each in found if each is not None]
    return Value(*[f"[{','.join(texts)}]"] * 2) if parts and len(texts) == len(parts) else None


def choices_in(text: str, separator: str | None) -> list[str | int | float] | None:
    given = as_json(text)
    if given is None:
        return [
            part
            for each in (text.split(separator) if separator else [text])
            if (part := each.strip())
        ]
    if not isinstance(given, list) or any(isinstance(each, dict) for each in given):
        return None
    # A path through a taxonomy is one choice.
    return [
        " > ".join(map(str, each)) if isinstance(each, list) else each
        for each in given
        if each is not None
    ]


def choices(text: str, style: Style) -> Value | None:
    if (given := choices_in(text, style.separator)) is None:
        return None
    by_key = {fold(str(each)): each for each in sorted(given, key=order_of_choices)}
    return Value(json_text(list(by_key)), json_text(list(by_key.values())))


def marks(text: str, style: Style) -> Value | None:
    given = read_marks(text)
    if given is None or any(len(mark.lows) != style.n_dimensions for mark in given):
        return None
    folded = {mark._replace(label=fold(mark.label)): mark for mark in given}
    return Value(marks_text(list(folded)), marks_text(list(folded.values())))
