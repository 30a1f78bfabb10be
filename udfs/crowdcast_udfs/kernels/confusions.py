"""Expectation-maximisation over contributors' confusion matrices (Dawid and Skene 1979)."""

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import helper, kernel

Codes = NDArray[np.int64]


@helper
def _estimate(counts: Floats, confusions: Floats, n_classes: int, borrowed: float) -> None:
    """P(said | true), with a row for each contributor and label said, and a column for each truth.

    Each contributor borrows that many labels from the crowd's own pattern of mistakes, scaled to
    their overall accuracy: people who gave few labels are then not fitted to noise.
    """
    crowd = np.zeros((n_classes, n_classes))
    crowd_right = crowd_all = 0.0
    for row in range(len(counts)):
        for true in range(n_classes):
            crowd[row % n_classes, true] += counts[row, true]
            crowd_all += counts[row, true]
        crowd_right += counts[row, row % n_classes]
    usual = min(max(crowd_right / crowd_all, 0.01), 0.99)

    for first in range(0, len(counts), n_classes):
        right, given = 2 * usual, 2.0
        for said in range(n_classes):
            right += counts[first + said, said]
            for true in range(n_classes):
                given += counts[first + said, true]
        odds = right / (given - right) * (1 - usual) / usual
        for true in range(n_classes):
            pattern_total = total = 0.0
            for said in range(n_classes):
                pattern_total += (crowd[said, true] + 1) * (odds if said == true else 1.0)
            for said in range(n_classes):
                pattern = (crowd[said, true] + 1) * (odds if said == true else 1.0) / pattern_total
                smoothed = counts[first + said, true] + borrowed * (pattern + 0.03)
                confusions[first + said, true] = max(smoothed, 1e-10)
                total += confusions[first + said, true]
            for said in range(n_classes):
                confusions[first + said, true] /= total


@kernel
def posteriors(
    item_starts: Codes,
    rows: Codes,
    weights: Floats,
    votes: Floats,
    gold: Codes,
    n_contributors: int,
    iterations: int,
    borrowed: float,
    anchor: float,
) -> Floats:
    """P(true class) for each item. `rows` is contributor * classes + label, grouped by item.

    `votes` has each item's vote shares. `anchor` is their weight when contributors are scored,
    which stops a few busy ones from defining the truth in their own image.
    """
    n_items, n_classes = votes.shape
    result, credit = np.zeros(votes.shape), np.zeros(n_classes)
    priors, totals = np.zeros(n_classes), np.zeros(n_classes)
    counts = np.zeros((n_contributors * n_classes, n_classes))
    confusions = np.zeros(counts.shape)

    for iteration in range(iterations + 1):
        if iteration:
            _estimate(counts, confusions, n_classes, borrowed)
        for true in range(n_classes):
            priors[true], totals[true] = max(totals[true] / n_items, 1e-10), 0.0
            for row in range(len(counts)):
                counts[row, true] = 0.0

        for item in range(n_items):
            start, end = item_starts[item], item_starts[item + 1]
            total = 0.0
            for true in range(n_classes):
                chance = votes[item, true]
                if gold[item] >= 0:
                    chance = 1.0 if true == gold[item] else 0.0
                elif iteration and end - start <= 25:  # a product of so few cannot underflow
                    chance = priors[true]
                    for label in range(start, end):
                        factor = confusions[rows[label], true]
                        chance *= factor if weights[label] == 1 else factor ** weights[label]
                elif iteration:
                    chance = np.log(priors[true])
                    for label in range(start, end):
                        chance += weights[label] * np.log(confusions[rows[label], true])
                credit[true] = chance
            if iteration and end - start > 25 and gold[item] < 0:
                highest = credit.max()
                for true in range(n_classes):
                    credit[true] = np.exp(credit[true] - highest)
            for true in range(n_classes):
                total += credit[true]

            pull = anchor if gold[item] < 0 else 0.0
            for true in range(n_classes):
                result[item, true] = credit[true] / total
                totals[true] += result[item, true]
                share = (1 - pull) * result[item, true] + pull * votes[item, true]
                for label in range(start, end):
                    counts[rows[label], true] += weights[label] * share
    return result
