"""The kinds of answer, and their methods. To add one, list it here and teach `recognition` to see it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from crowdcast_udfs.quality import (
    agreement,
    categories,
    comparisons,
    marks,
    numbers,
    reading,
    regions,
    scales,
    sets,
    spans,
)
from crowdcast_udfs.quality.votes import Verdict, Votes

Score = Callable[[str, str], float]


def _same(answer: str, truth: str) -> float:
    return float(answer == truth)


def _distance(answer: str, truth: str) -> float:
    ours, theirs = (json.loads(each) if each[0] == "[" else float(each) for each in (answer, truth))
    return float(np.abs(np.subtract(ours, theirs)).mean())


@dataclass(frozen=True)
class Kind:
    read: Callable[[str, reading.Style], reading.Value | None]
    judge: Callable[[Votes], Verdict]  # the method `auto`
    agree: Callable[[Votes], agreement.Agreement] = agreement.nominal
    accuracy: Score | None = _same  # of an answer against gold
    error: Score | None = None
    # What the SQL models may do with it. Each trait brings the methods named beside it.
    is_voted: bool = True  # majority_vote, weighted_by_peers, weighted_by_experts
    has_classes: bool = False  # dawid_skene, bias_corrected
    is_averaged: bool = False  # mean, bias_corrected
    is_right_or_wrong: bool = False  # with no near misses, so the replacement rule can count it
    may_be_empty: bool = False  # so `[]` is an answer
    reads_text: bool = False
    is_ranked: bool = False


def _marked(
    judge: Callable[[Votes], Verdict],
    likeness: Callable[[list[marks.Mark], list[marks.Mark]], float],
    reads_text: bool = False,
) -> Kind:
    def read(label: str) -> list[marks.Mark]:
        return marks.read_marks(label) or []

    return Kind(
        reading.marks,
        judge,
        partial(agreement.by_likeness, read=read, likeness=likeness),
        lambda answer, truth: likeness(read(answer), read(truth)),
        may_be_empty=True,
        reads_text=reads_text,
    )


KINDS = {
    "categories": Kind(
        reading.word, categories.annotator_model, has_classes=True, is_right_or_wrong=True
    ),
    "free_text": Kind(reading.word, categories.annotator_model, is_right_or_wrong=True),
    "exact": Kind(reading.exact, categories.annotator_model, is_right_or_wrong=True),
    "scale": Kind(
        reading.number,
        scales.annotator_model,
        lambda votes: agreement.ordinal(votes, numbers.values_of(votes)),
        error=_distance,
        has_classes=True,
    ),
    "ratings": Kind(
        reading.number,
        numbers.annotator_model,
        numbers.agree,
        accuracy=None,
        error=_distance,
        is_voted=False,
        is_averaged=True,
    ),
    "vectors": Kind(
        reading.vector,
        numbers.annotator_model,
        numbers.agree,
        accuracy=None,
        error=_distance,
        is_voted=False,
    ),
    "sets": Kind(
        reading.choices,
        sets.annotator_model,
        partial(agreement.by_likeness, read=sets.read_set, likeness=sets.jaccard),
        lambda answer, truth: sets.jaccard(sets.read_set(answer), sets.read_set(truth)),
        may_be_empty=True,
    ),
    "spans": _marked(spans.annotator_model, marks.shared_extent, reads_text=True),
    "regions": _marked(regions.annotator_model, marks.matched_overlap),
    "boxes": _marked(regions.annotator_model, marks.matched_overlap),
    "comparisons": Kind(
        reading.side, comparisons.annotator_model, has_classes=True, is_ranked=True
    ),
    "comments": Kind(lambda text, style: None, categories.annotator_model, is_voted=False),
}
TRAITS = (
    "is_voted",
    "has_classes",
    "is_averaged",
    "is_right_or_wrong",
    "may_be_empty",
    "reads_text",
    "is_ranked",
)
