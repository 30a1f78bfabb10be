"""How far people agree on the items that two or more of them labelled (Krippendorff 2011)."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.votes import Candidates, Codes, Votes, pair_up

Answer = TypeVar("Answer")
MOST_PAIRS = 20_000  # of answers compared one by one; past it, an even sample of them


class Agreement(NamedTuple):
    n_items: int = 0
    pairwise: float | None = None
    kappa: float | None = None
    alpha: float | None = None


class _Table(NamedTuple):
    """How many people gave each label to each item."""

    item: Codes  # numbered anew
    label: Codes
    people: Floats
    by_item: Floats
    by_label: Floats

    def alpha(self, within_items: Floats, overall: float) -> float | None:
        """Both are sums of distances over ordered pairs of votes."""
        expected = overall / (self.by_item.sum() - 1)
        observed = (within_items / (self.by_item - 1)).sum()
        return float(1 - observed / expected) if expected > 1e-12 else None

    def pairwise(self, within_items: Floats) -> float:
        return max(float(1 - (within_items / self.by_item / (self.by_item - 1)).mean()), 0.0)


def _table(votes: Votes, stride: int = 1) -> _Table | None:
    candidates = Candidates.of(votes)
    is_shared = votes.by_item(1.0) > 1.5
    is_shared &= (np.cumsum(is_shared) - 1) % stride == 0
    if not is_shared.any():
        return None
    kept = is_shared[candidates.item]
    item = (np.cumsum(is_shared) - 1)[candidates.item[kept]]
    label, count = candidates.label[kept], candidates.weight[kept]
    by_label = np.bincount(label, count, votes.n_labels).astype(float)
    return _Table(item, label, count, np.bincount(item, count).astype(float), by_label)


def _nominal(table: _Table) -> Agreement:
    total = table.by_item.sum()
    unequal = table.by_item**2 - np.bincount(table.item, table.people**2)
    pairwise, by_chance = table.pairwise(unequal), ((table.by_label / total) ** 2).sum()
    if np.count_nonzero(table.by_label) == 1:
        return Agreement(len(table.by_item), pairwise)
    kappa = float((pairwise - by_chance) / (1 - by_chance))  # Fleiss's
    alpha = table.alpha(unequal, total**2 * (1 - by_chance))
    return Agreement(len(table.by_item), pairwise, kappa, alpha)


def nominal(votes: Votes) -> Agreement:
    table = _table(votes)
    return _nominal(table) if table else Agreement()


def _interval_alpha(table: _Table, values: Floats) -> float | None:
    within, overall = np.zeros(len(table.by_item)), 0.0
    for column in values.T:
        centred = column - np.average(column, weights=table.by_label)
        sums, squares = (
            np.bincount(table.item, table.people * centred[table.label] ** power)
            for power in (1, 2)
        )
        within += table.by_item * squares - sums**2
        overall += table.by_item.sum() * squares.sum()
    return table.alpha(within, overall) if np.count_nonzero(table.by_label) > 1 else None


def interval(votes: Votes, values: Floats) -> Agreement:
    """`values` has a row of numbers for each label."""
    if not (table := _table(votes)):
        return Agreement()
    return _nominal(table)._replace(kappa=None, alpha=_interval_alpha(table, values))


def ordinal(votes: Votes, values: Floats) -> Agreement:
    """The ordinal distance between two points is that between their mid-ranks."""
    if not (table := _table(votes)):
        return Agreement()
    order, ranks = np.argsort(values[:, 0]), np.zeros(values.shape)
    ranks[order, 0] = np.cumsum(table.by_label[order]) - table.by_label[order] / 2
    return _nominal(table)._replace(alpha=_interval_alpha(table, ranks))


def by_likeness(
    votes: Votes, read: Callable[[str], Answer], likeness: Callable[[Answer, Answer], float]
) -> Agreement:
    """For answers that can be partly alike, from 0 to 1."""
    if not (whole := _table(votes)):
        return Agreement()
    n_given = np.bincount(whole.item)
    table = _table(votes, int((n_given * (n_given - 1) // 2).sum()) // MOST_PAIRS + 1) or whole
    answer = cache(lambda label: read(votes.labels[label]))

    def distances(first: Sequence[int], second: Sequence[int]) -> Floats:
        pairs = zip(first, second, strict=True)
        return np.array([1 - likeness(answer(a), answer(b)) if a != b else 0.0 for a, b in pairs])

    first, second = pair_up(table.item, table.item)
    first, second = first[first < second], second[first < second]
    weighted = 2 * table.people[first] * table.people[second]
    weighted *= distances(table.label[first].tolist(), table.label[second].tolist())
    within = np.bincount(table.item[first], weighted, len(table.by_item)).astype(float)

    used, total = np.flatnonzero(table.by_label), table.by_label.sum()
    if len(used) ** 2 <= 2 * MOST_PAIRS:
        first, second = (used[side] for side in np.triu_indices(len(used), 1))
        weights = 2 * table.by_label[first] * table.by_label[second]
    else:
        drawn = np.random.default_rng(0).choice(
            votes.n_labels, MOST_PAIRS, p=table.by_label / total
        )
        first, second, weights = (
            drawn,
            np.roll(drawn, 1),
            np.full(MOST_PAIRS, total**2 / MOST_PAIRS),
        )
    overall = float(weights @ distances(first.tolist(), second.tolist()))
    return Agreement(len(whole.by_item), table.pairwise(within), None, table.alpha(within, overall))


def nearness(votes: Votes, values: Floats) -> tuple[float, int]:
    """The squared distance of a disagreement, over that between any two different labels.

    It is about 1 for codes. Distances are in ranks, which no wild value can stretch. Also
    returns the number of items with a disagreement.
    """
    if not (table := _table(votes)):
        return 1.0, 0
    order, ranks = np.argsort(values), np.zeros((len(values), 1))
    ranks[order, 0] = np.cumsum(np.sign(table.by_label[order]))
    by_distance, by_equality = _interval_alpha(table, ranks), _nominal(table).alpha
    if by_distance is None or by_equality is None or by_equality > 1 - 1e-9:
        return 1.0, 0
    return (1 - by_distance) / (1 - by_equality), int((np.bincount(table.item) > 1).sum())
