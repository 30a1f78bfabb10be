"""Marks on an item: spans of a text, regions of a recording and boxes on an image."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from crowdcast_udfs.quality.spelling import as_json, commonest_spellings, fold, json_text

_INTERVAL_KEYS = (("start", "end"), ("startOffset", "endOffset"), ("start_offset", "end_offset"))
_BOX_KEYS = (("x", "y", "width", "height"), ("left", "top", "width", "height"))
_LABEL_KEYS = ("label", "labels", "rectanglelabels", "choices", "tool_label")


class Mark(NamedTuple):
    lows: tuple[float, ...]  # one number for an interval, two for a box
    highs: tuple[float, ...]
    label: str  # empty where marks have no classes

    @property
    def size(self) -> float:
        return math.prod(high - low for low, high in zip(self.lows, self.highs, strict=True))

    def shared_with(self, other: "Mark") -> float:
        sides = zip(self.lows, self.highs, other.lows, other.highs, strict=True)
        return math.prod(max(min(b, d) - max(a, c), 0) for a, b, c, d in sides)

    def overlap(self, other: "Mark") -> float:
        """Intersection over union."""
        shared = self.shared_with(other)
        return (
            shared / (self.size + other.size - shared) if shared else float(self[:2] == other[:2])
        )

    def as_record(self) -> dict[str, Any]:
        if len(self.lows) == 1:
            place = {"start": self.lows[0], "end": self.highs[0]}
        else:
            (x, y), (right, bottom) = self.lows, self.highs
            place = {"x": x, "y": y, "width": right - x, "height": bottom - y}
        numbers = {key: round(each, 6) if each % 1 else int(each) for key, each in place.items()}
        return numbers | {"label": self.label or None}


def read_marks(text: str) -> list[Mark] | None:
    """Sorted, and each once. None if the text is not a list of marks of one shape."""
    given = as_json(text)
    if given is None:
        return None
    marks: set[Mark] = set()
    for record in given if isinstance(given, list) else [given]:
        if not isinstance(record, dict) or not (place := _place(record)):
            return None
        labels = next((record[key] for key in _LABEL_KEYS if record.get(key) not in (None, [])), "")
        for label in labels if isinstance(labels, list) else [labels]:
            marks.add(Mark(*place, str(label).strip()))
    return sorted(marks) if len({len(mark.lows) for mark in marks}) <= 1 else None


def _place(record: dict[str, Any]) -> tuple[tuple[float, ...], tuple[float, ...]] | None:
    for keys in (*_INTERVAL_KEYS, *_BOX_KEYS):
        given = (record.get(key) for key in keys)
        numbers: list[Any] = [
            int(each) if isinstance(each, str) and each.isdecimal() and len(each) < 13 else each
            for each in given
        ]
        if all(type(each) in (int, float) and abs(each) < 1e12 for each in numbers):
            if len(numbers) == 2:
                return ((numbers[0],), (numbers[1],)) if numbers[0] <= numbers[1] else None
            x, y, width, height = numbers
            return (min(x, x + width), min(y, y + height)), (max(x, x + width), max(y, y + height))
    return None


def marks_text(marks: list[Mark]) -> str:
    return json_text([mark.as_record() for mark in sorted(marks)])


def shared_extent(first: list[Mark], second: list[Mark]) -> float:
    """F1 by character: a character counts where both give it the same class."""
    ours, theirs = _merged(first), _merged(second)
    total = sum(end - start for start, end, _ in ours + theirs)
    shared = sum(
        min(end, other_end) - max(start, other_start)
        for start, end, label in ours
        for other_start, other_end, other_label in theirs
        if other_start < end and start < other_end and label == other_label
    )
    return 2 * shared / total if total else 1.0


def _merged(marks: list[Mark]) -> list[tuple[float, float, str]]:
    merged: list[tuple[float, float, str]] = []
    for label, (start,), (end,) in sorted((fold(m.label), m.lows, m.highs) for m in marks):
        if merged and merged[-1][2] == label and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), label)
        else:
            merged.append((start, end, label))
    return merged


def matched_overlap(first: list[Mark], second: list[Mark]) -> float:
    """F1 in which marks of one class pair off, best first, and each pair counts by its overlap."""
    pairs = [
        (-ours.overlap(theirs), i, j)
        for i, ours in enumerate(first)
        for j, theirs in enumerate(second)
        if fold(ours.label) == fold(theirs.label)
    ]
    free_first, free_second, credit = set(range(len(first))), set(range(len(second))), 0.0
    for lacking, i, j in sorted(pairs):
        if i in free_first and j in free_second:
            free_first.remove(i)
            free_second.remove(j)
            credit -= lacking
    return 2 * credit / (len(first) + len(second)) if first or second else 1.0


def read_labels(labels: Sequence[str]) -> list[list[Mark]]:
    """A question's labels, with each class in one spelling."""
    every = [read_marks(label) or [] for label in labels]
    spellings = commonest_spellings(mark.label for marks in every for mark in marks)
    return [
        sorted({mark._replace(label=spellings[mark.label]) for mark in marks}) for marks in every
    ]
