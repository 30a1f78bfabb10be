"""One job's labels, numbered, and what a method concludes from them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats

Codes = NDArray[np.int64]


class Votes(NamedTuple):
    """Sorted by item, contributor and label. Every item has at least one."""

    item: Codes
    contributor: Codes
    label: Codes
    weight: Floats  # a contributor's repeats on one item share one vote
    n_items: int
    n_contributors: int
    n_labels: int

    def is_checkable(self, gold: Codes) -> NDArray[np.bool_]:
        """For each vote, whether anything but itself speaks of its item."""
        return np.asarray(((np.bincount(self.item, self.weight) > 1.5) | (gold >= 0))[self.item])

    def by_contributor(self, values: Floats | NDArray[np.bool_]) -> Floats:
        return np.bincount(self.contributor, self.weight * values, self.n_contributors).astype(
            float
        )


class Verdict(NamedTuple):
    answer: Codes | Floats  # for each item: a label's number, or a row of values
    confidence: Floats
    is_tie: NDArray[np.bool_]
    rightness: Floats  # for each vote, the chance that it is right
    bias: Floats  # for each contributor
    favourite: Codes | None = None  # the label that the bias is toward
    deviation: Floats | None = None


def arrange(item: Codes, contributor: Codes, label: Codes, n_labels: int) -> Votes:
    """A fixed order makes every sum, and so every tie, independent of the order of the rows."""
    n_contributors = int(contributor.max()) + 1
    pair = item * n_contributors + contributor
    if float(pair.max() + 1) * n_labels < 2**62:
        pair, label = np.divmod(np.sort(pair * n_labels + label), n_labels)
    else:
        order = np.lexsort((label, pair))
        pair, label = pair[order], label[order]
    repeats = np.diff(np.flatnonzero(np.diff(pair, prepend=-1, append=-1)))
    item, contributor = np.divmod(pair, n_contributors)
    return Votes(
        item,
        contributor,
        label,
        np.repeat(1 / repeats, repeats),
        int(item[-1]) + 1,
        n_contributors,
        n_labels,
    )
