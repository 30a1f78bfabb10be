"""Agreed spans of a text. A chain of tags gives each token's chances, and then spans are chosen."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from crowdcast_udfs.quality import regions
from crowdcast_udfs.quality.marks import Mark, marks_text, read_labels, shared_extent
from crowdcast_udfs.quality.spans import chain, choosing
from crowdcast_udfs.quality.spans.tagging import tag
from crowdcast_udfs.quality.votes import Span, Verdict, Votes

MOST_NESTED = 0.02  # of answers; one tag a token cannot hold spans that overlap
MOST_CELLS = 60_000_000  # tokens times tags, of which the chain holds several tables


def annotator_model(votes: Votes) -> Verdict:
    marks = read_labels(votes.labels)
    is_nested = np.array([_overlaps_itself(each) for each in marks])
    names = sorted({mark.label for each in marks for mark in each})
    n_characters = sum(len(text or "") for text in votes.texts) + 10 * len(votes.item)
    is_too_large = n_characters / 4 * (2 * len(names) + 1) > MOST_CELLS
    if is_nested[votes.label].mean() > MOST_NESTED or is_too_large or not names:
        return regions.annotator_model(votes, shared_extent, are_spans=True)

    tagging = tag(votes, marks, names)
    chosen = choosing.choose(votes, tagging, chain.chances(votes, tagging))
    agreed: dict[int, dict[Mark, float]] = defaultdict(dict)
    for first, end, number, chance in zip(*(each.tolist() for each in chosen[:4]), strict=True):
        mark = Mark((tagging.start[first],), (tagging.end[end - 1],), names[number])
        agreed[tagging.item[first]][mark] = chance
    for item in np.flatnonzero(votes.gold >= 0).tolist():
        agreed[item] = dict.fromkeys(marks[votes.gold[item]], 1.0)

    answers = [list(agreed[item]) for item in range(votes.n_items)]
    pairs = [
        (marks[label], answers[item]) for item, label in zip(votes.item, votes.label, strict=True)
    ]
    return Verdict(
        [marks_text(each) for each in answers],
        np.where(votes.gold >= 0, 1.0, chosen.confidence),
        np.zeros(votes.n_items, bool),
        np.array([shared_extent(*pair) for pair in pairs]),
        size=np.array([sum(mark.size for mark in said + truth) for said, truth in pairs], float),
        spans=[
            Span(item, int(mark.lows[0]), int(mark.highs[0]), mark.label or None, chance)
            for item in range(votes.n_items)
            for mark, chance in agreed[item].items()
        ],
    )


def _overlaps_itself(marks: list[Mark]) -> bool:
    return any(later.lows < earlier.highs for earlier, later in pairwise(marks))
