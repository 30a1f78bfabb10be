"""The true value of each item from ratings, or from vectors such as boxes.

After Welinder and Perona (2010): a label is the truth plus its contributor's bias and noise or,
now and then, a wild guess.
"""

import math

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.votes import Codes, Verdict, Votes

ITERATIONS = 12
BORROWED = 30.0  # labels' worth of usual noise and no bias that each contributor starts with
# Degrees of freedom of the noise. A far rating is mostly an opinion, and a far box a mistake.
RATING_TAIL, VECTOR_TAIL = 40.0, 4.0
TOLERANCE = 0.25  # of the spread between labels: an answer this near the truth counts as right


def annotator_model(votes: Votes, gold: Codes, values: Floats) -> Verdict:
    """`values` has a row of numbers for each label number."""
    given = values[votes.label]
    spread = given.std(axis=0)
    spread = np.where(spread > 0, spread, 1.0)
    given, known = given / spread, values[gold] / spread
    n_dimensions = given.shape[1]
    tail = RATING_TAIL if n_dimensions == 1 else VECTOR_TAIL

    def sums(groups: Codes, weights: Floats, rows: Floats) -> Floats:
        return np.column_stack([np.bincount(groups, weights * column) for column in rows.T])

    counts = votes.weight * votes.is_checkable(gold)
    bias, variance = np.zeros((votes.n_contributors, n_dimensions)), np.ones(votes.n_contributors)
    precision = votes.weight
    for _ in range(ITERATIONS):
        total = np.bincount(votes.item, precision)
        truth = sums(votes.item, precision, given - bias[votes.contributor]) / total[:, None]
        truth = np.where(gold[:, None] >= 0, known, truth)
        errors = given - truth[votes.item]
        # A label pulls the truth toward itself, so its error looks smaller than it is.
        freedom = np.where(gold[votes.item] >= 0, 1.0, 1 - precision / total[votes.item]).clip(
            min=0.05
        )
        squares = ((errors - bias[votes.contributor]) ** 2).mean(axis=1) / freedom
        usual = max(counts @ squares / counts.sum(), 1e-12) if counts.any() else 1.0
        tameness = (tail + n_dimensions) / (
            tail + n_dimensions * squares / np.minimum(variance, 4 * usual)[votes.contributor]
        )
        seen = np.bincount(votes.contributor, counts) + BORROWED
        bias = (
            sums(votes.contributor, counts * tameness, errors)
            / (np.bincount(votes.contributor, counts * tameness) + BORROWED)[:, None]
        )
        variance = (
            np.bincount(votes.contributor, counts * tameness * squares) + BORROWED * usual
        ) / seen
        precision = votes.weight * tameness / variance[votes.contributor]
        if (gold < 0).all():  # nothing else pins the truth down: the reliable are taken as unbiased
            bias -= precision @ bias[votes.contributor] / precision.sum()

    noise = 1 / np.bincount(votes.item, precision)
    if n_dimensions == 1 and counts.any() and (between := truth.var() - noise.mean()) > 0:
        # The prior on the truth: the less sure an item is, the nearer it moves to the others.
        kept = np.where(gold >= 0, 1.0, between / (between + noise))[:, None]
        truth = kept * truth + (1 - kept) * truth.mean()
    scores = TOLERANCE / np.sqrt(2 * noise)
    confidence = np.array([math.erf(score) for score in scores]) ** n_dimensions
    strongest = np.abs(bias).argmax(axis=1)
    return Verdict(
        truth * spread,
        np.where(gold >= 0, 1.0, confidence),
        np.zeros(votes.n_items, dtype=bool),
        ((errors**2).mean(axis=1) <= 4 * np.median(variance)).astype(float),
        (bias * spread)[np.arange(len(bias)), strongest],
        deviation=np.sqrt(variance) * spread.mean(),
    )
