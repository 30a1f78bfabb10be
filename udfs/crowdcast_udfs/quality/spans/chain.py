"""A hidden Markov chain of true tags, which each contributor sees in their own way.

After Simpson and Gurevych (2019). What someone says of a token depends on its true tag and on the
span that they were already in, which covers their misses, their extras and their edges.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.quality.categories import shares
from crowdcast_udfs.quality.spans.tagging import Tagging, combined
from crowdcast_udfs.quality.votes import Codes, Votes

ITERATIONS = 5  # run longer, the chain drifts toward explaining the text and not the votes
BORROWED = 30.0  # tokens at the crowd's habits that each contributor starts with
SHAPE_WEIGHT, WORD_WEIGHT = 2.0, 0.5
MOST_FROM_SHAPE = 0.5  # in log odds: a capital letter may speak against a span more than for it


def chances(votes: Votes, tagging: Tagging) -> Floats:
    """Of each tag at each token."""
    with importing:
        from crowdcast_udfs.kernels.chains import smooth

    n_tags, n_contexts = tagging.n_tags, (tagging.n_tags + 1) // 2
    was_in = np.where(np.diff(tagging.vote, prepend=-1) > 0, 0, (np.roll(tagging.said, 1) + 1) // 2)
    # A cell is a contributor, the class of span that they were in, and the tag that they then said.
    cells, cell = np.unique(
        (votes.contributor[tagging.vote] * n_contexts + was_in) * n_tags + tagging.said,
        return_inverse=True,
    )
    seen = csr_array((votes.weight[tagging.vote], (tagging.token, cell)))
    crowd_cell = cells % (n_contexts * n_tags)
    over_crowd = _summing(crowd_cell, n_contexts * n_tags)
    over_said = _totals(np.unique(cells // n_tags, return_inverse=True)[1])

    tags = np.arange(n_tags)
    is_allowed = (tags % 2 == 1) | (tags == 0) | ((tags[:, None] + 1) // 2 == tags // 2)
    from_text = _text_model(tagging)
    is_ruled_out = (tagging.known[:, None] >= 0) & (tagging.known[:, None] != tags)
    found = shares(seen @ np.eye(n_tags)[cells % n_tags])
    moves = found[:-1].T @ found[1:]
    for _ in range(ITERATIONS):
        counts = seen.T @ found
        crowd = (over_crowd @ counts).reshape(n_contexts, n_tags, n_tags) + 0.1 + 3 * np.eye(n_tags)
        crowd = (crowd / crowd.sum(axis=1, keepdims=True)).reshape(-1, n_tags)
        habits = (counts + BORROWED * crowd[crowd_cell]) / (over_said(counts) + BORROWED)
        evidence = seen @ np.log(habits) + (from_text(found) if tagging.has_text else 0)
        evidence[is_ruled_out] = -np.inf
        evidence = np.exp((evidence - evidence.max(axis=1, keepdims=True)).clip(min=-200))
        found, moves = smooth(tagging.item_starts, evidence, shares((moves + 1) * is_allowed))
    return found


def _text_model(tagging: Tagging) -> Callable[[Floats], Floats]:
    """Log odds of each tag, from how tokens of that shape, and that word in other items, were tagged."""
    roles = np.eye(3)[[0, *[1, 2] * (tagging.n_tags // 2)]]  # outside, beginning, going on
    of_shape = _totals(combined(tagging.before(tagging.shape), tagging.shape))
    of_word, in_item = _totals(tagging.word), _totals(combined(tagging.item, tagging.word))
    of_folded = _totals(tagging.folded_word)

    def log_odds(found: Floats) -> Floats:
        role = found @ roles
        usual = role.mean(axis=0) + 1e-9
        by_shape = shares(of_shape(role) + 5 * usual)
        by_word = shares((of_word(role) - in_item(role)).clip(min=0) + by_shape)
        shape_odds = np.log(by_shape / usual)
        shape_odds = (shape_odds - shape_odds[:, :1]).clip(max=MOST_FROM_SHAPE)
        odds = (SHAPE_WEIGHT * shape_odds + WORD_WEIGHT * np.log(by_word / by_shape)) @ roles.T

        classes = found[:, 1::2] + found[:, 2::2]
        usual = shares(classes.sum(axis=0, keepdims=True) + 1)
        by_word = shares((of_folded(classes) - classes).clip(min=0) + usual)
        odds[:, 1:] += WORD_WEIGHT * np.log(by_word / usual).repeat(2, axis=1)
        return np.asarray(odds)

    return log_odds


def _summing(groups: Codes, n_groups: int) -> csr_array:
    positions = np.arange(len(groups))
    return csr_array((np.ones(len(groups)), (groups, positions)), shape=(n_groups, len(groups)))


def _totals(groups: Codes) -> Callable[[Floats], Floats]:
    """For each row, the sum of the rows of its group."""
    summing = _summing(groups, groups.max() + 1)
    return lambda rows: (summing @ rows)[groups]
