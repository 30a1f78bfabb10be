"""One question's votes, numbered, and what a method concludes from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats

Codes = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Votes(NamedTuple):
    """Sorted by item, contributor and label. Every item has at least one."""

    item: Codes
    contributor: Codes
    label: Codes
    weight: Floats  # 1 for a whole vote
    gold: Codes  # for each item, its known label or -1
    labels: Sequence[str]
    n_contributors: int
    texts: Sequence[str | None] = ()  # for each item, where the answers point into one

    @property
    def n_items(self) -> int:
        return len(self.gold)

    @property
    def n_labels(self) -> int:
        return len(self.labels)

    @property
    def item_starts(self) -> Codes:
        """With the end of the last."""
        return np.flatnonzero(np.diff(self.item, prepend=-1, append=-1))

    @property
    def has_check(self) -> Flags:
        """For each item, whether it has gold or more than one contributor."""
        return np.asarray((self.by_item(1.0) > 1.5) | (self.gold >= 0))

    @property
    def is_checkable(self) -> Flags:
        return self.has_check[self.item]

    @property
    def is_unanimous(self) -> Flags:
        starts = self.item_starts[:-1]
        lowest, highest = (each.reduceat(self.label, starts) for each in (np.minimum, np.maximum))
        return np.asarray(lowest == highest)

    def by_item(self, values: Floats | Flags | float) -> Floats:
        return np.bincount(self.item, self.weight * values, self.n_items).astype(float)

    def by_contributor(self, values: Floats | Flags) -> Floats:
        sums = np.bincount(self.contributor, self.weight * values, self.n_contributors)
        return sums.astype(float)

    def leanings(self, answer: Codes) -> tuple[Floats, Codes]:
        """The label that each contributor says most in excess of the answers, and by what share."""
        is_wrong = self.label != answer[self.item]
        first, weight = self.contributor[is_wrong] * self.n_labels, self.weight[is_wrong]
        everyone = np.arange(self.n_contributors) * self.n_labels
        cells, cell = np.unique(
            np.concatenate(
                [first + self.label[is_wrong], first + answer[self.item[is_wrong]], everyone]
            ),
            return_inverse=True,
        )
        excess = np.bincount(cell, np.concatenate([weight, -weight, np.zeros(len(everyone))]))
        contributor, label = np.divmod(cells, self.n_labels)
        best, most, _ = best_of_each(contributor, excess.astype(float))
        return most / np.maximum(self.by_contributor(np.ones(len(self.item))), 1), label[best]

    def only(self, kept: Flags) -> "Votes":
        return self._replace(
            item=self.item[kept],
            contributor=self.contributor[kept],
            label=self.label[kept],
            weight=self.weight[kept],
        )


class Span(NamedTuple):
    item: int
    start: int
    end: int
    label: str | None
    confidence: float


class Verdict(NamedTuple):
    answer: (
        Codes | list[str]
    )  # for each item: a label's number, or a text that nobody need have given
    confidence: Floats
    is_tie: Flags
    credit: Floats  # for each vote, how right it is expected to be, from 0 to 1
    size: Floats | None = None  # for each vote, how much was at stake, if that varies
    bias: Floats | None = None  # for each contributor
    favourite: Codes | None = None  # the label that the bias is toward
    deviation: Floats | None = None
    mean_rating: Floats | None = None  # for each item
    spans: Sequence[Span] = ()


class Candidates(NamedTuple):
    """The pairs of an item and a label that got a vote, which are few even among many labels."""

    item: Codes
    label: Codes
    of_vote: Codes
    weight: Floats

    @classmethod
    def of(cls, votes: Votes) -> "Candidates":
        pairs, of_vote = np.unique(votes.item * votes.n_labels + votes.label, return_inverse=True)
        item, label = np.divmod(pairs, votes.n_labels)
        return cls(item, label, of_vote, np.bincount(of_vote, votes.weight).astype(float))


def best_of_each(group: Codes, scores: Floats) -> tuple[Codes, Floats, Codes]:
    """For sorted groups with none empty: where each is highest, that score, and how many share it."""
    highest = np.maximum.reduceat(scores, np.flatnonzero(np.diff(group, prepend=-1)))
    leaders = np.flatnonzero(scores >= highest[group] - 1e-9)
    first = leaders[np.diff(group[leaders], prepend=-1) > 0]
    return first, highest, np.bincount(group[leaders])


def pair_up(left: Codes, right: Codes) -> tuple[Codes, Codes]:
    """The positions of every left and right that are equal. `right` is sorted."""
    starts = np.searchsorted(right, left)
    lengths = np.searchsorted(right, left, side="right") - starts
    return np.repeat(np.arange(len(left)), lengths), ranges(starts, lengths)


def sort_order(item: Codes, contributor: Codes, label: Codes) -> Codes:
    """A fixed order makes every sum, and so every tie, independent of the order of the rows."""
    sizes = [int(codes.max()) + 1 for codes in (item, contributor, label)]
    if np.prod(sizes, dtype=float) < 2**62:
        return np.argsort((item * sizes[1] + contributor) * sizes[2] + label)
    return np.lexsort((label, contributor, item))


def ranges(starts: Codes, lengths: Codes) -> Codes:
    """The numbers from each start on, as many as its length, end to end."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
