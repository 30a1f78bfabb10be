"""Boxes and regions of a recording: marks of one class that overlap well are one thing."""

from collections.abc import Callable
from itertools import pairwise
from statistics import median

import numpy as np

from crowdcast_udfs.quality import presence
from crowdcast_udfs.quality.marks import Mark, marks_text, read_labels
from crowdcast_udfs.quality.votes import Span, Verdict, Votes

LEAST_OVERLAP = 0.4  # intersection over union, with any mark of the thing so far
GOLD = -1  # in place of a vote's number


def annotator_model(
    votes: Votes,
    score: Callable[[list[Mark], list[Mark]], float] | None = None,
    are_spans: bool = False,
) -> Verdict:
    """A vote's credit is its F1 over things, or its `score` against the answer."""
    marks = read_labels(votes.labels)
    things: list[tuple[int, dict[int, Mark]]] = []
    for item, (first, end) in enumerate(pairwise(votes.item_starts.tolist())):
        given = {GOLD: marks[votes.gold[item]]} if votes.gold[item] >= 0 else {}
        given |= {vote: marks[votes.label[vote]] for vote in range(first, end)}
        things += [(item, members) for members in _match(given)]

    item_of = np.array([item for item, _ in things], np.int64)
    named = [(vote, n) for n, (_, members) in enumerate(things) for vote in members if vote != GOLD]
    found = presence.judge(
        votes,
        presence.Named(
            item_of,
            np.zeros(len(things), np.int64),
            np.array([GOLD in members for _, members in things], bool),
            *np.array(named, np.int64).reshape(-1, 2).T,
        ),
        n_places=10 + 4 * len(things) // votes.n_items,
    )

    answers: list[list[Mark]] = [[] for _ in range(votes.n_items)]
    spans = []
    for number in np.flatnonzero(found.is_kept).tolist():
        item, members = things[number]
        mark = members.get(GOLD) or _middle(list(members.values()), are_spans)
        answers[item].append(mark)
        if are_spans:
            edges = int(mark.lows[0]), int(mark.highs[0])
            spans.append(Span(item, *edges, mark.label or None, found.chance[number]))
    credit = found.credit
    if score:
        pairs = zip(votes.label.tolist(), votes.item.tolist(), strict=True)
        credit = np.array([score(marks[label], answers[item]) for label, item in pairs])
    texts = [marks_text(each) for each in answers]
    return Verdict(texts, found.confidence, found.is_tie, credit, size=found.size, spans=spans)


def _match(given: dict[int, list[Mark]]) -> list[dict[int, Mark]]:
    """Each vote's marks join the things so far, the best overlaps first, and one to a thing."""
    things: list[dict[int, Mark]] = []
    for vote, marks in given.items():
        overlaps = [
            (-max(map(mark.overlap, members.values())), place, number)
            for number, members in enumerate(things)
            for one in [next(iter(members.values()))]
            for place, mark in enumerate(marks)
            if mark.label == one.label
            and mark.lows[0] <= one.highs[0]
            and one.lows[0] <= mark.highs[0]
        ]
        left = dict(enumerate(marks))
        for lacking, place, number in sorted(overlaps):
            if -lacking >= LEAST_OVERLAP and place in left and vote not in things[number]:
                things[number][vote] = left.pop(place)
        things += [{vote: mark} for mark in left.values()]
    return things


def _middle(marks: list[Mark], is_one_of_them: bool) -> Mark:
    if is_one_of_them:
        return max(sorted(marks), key=lambda mark: sum(map(mark.overlap, marks)))
    lows, highs = (
        tuple(map(median, zip(*(mark[side] for mark in marks), strict=True))) for side in (0, 1)
    )
    return Mark(lows, highs, marks[0].label)
