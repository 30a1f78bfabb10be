"""Ordered scales, such as one to five stars: the answer is a point, and a near miss is half right.

A rater gives the point nearest to the truth plus their own offset and noise, or the end of the
scale if that lies beyond it. Offsets and noise are in steps of the scale.
"""

import numpy as np
from scipy.special import ndtr, softmax

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality import agreement, categories, numbers
from crowdcast_udfs.quality.categories import shares
from crowdcast_udfs.quality.votes import Verdict, Votes

OFFSET, NOISE = (
    grid.ravel() for grid in np.meshgrid(np.linspace(-2, 2, 21), np.geomspace(0.2, 4, 10))
)
USUAL_OFFSET = 0.7
LAPSE = 0.02
ITERATIONS = 12
# Of the misses' nearness. Where they often land far off, confusion matrices describe raters better.
ALL_NEAR, OFTEN_FAR = 0.6, 0.68


def annotator_model(votes: Votes) -> Verdict:
    values = numbers.values_of(votes)[:, 0]
    step = np.median(np.diff(np.unique(values))) if np.ptp(values) else 1.0
    by_raters, offset, noise = _raters(votes, values / step)
    nearness, _ = agreement.nearness(votes, values)
    share = np.interp(nearness, [ALL_NEAR, OFTEN_FAR], [0.9, 0])
    fitted, blended = ((1 - share) * each + share * by_raters for each in categories.chances(votes))

    # Where everyone gave one point, it stands, however harsh they are.
    is_unanimous = votes.is_unanimous & (votes.gold < 0)
    said = np.eye(votes.n_labels)[votes.label[votes.item_starts[:-1]]]
    blended = np.where(is_unanimous[:, None], said * blended.clip(min=1e-6), blended)
    verdict = categories.conclude(votes, fitted, blended)

    answer = values[np.asarray(verdict.answer)]
    meant = (answer[votes.item] + step * offset[votes.contributor]).clip(values.min(), values.max())
    misses = np.minimum(
        *(np.abs(values[votes.label] - each) for each in (meant, answer[votes.item]))
    )
    return verdict._replace(
        credit=(1 - misses / (2 * step)).clip(min=0),
        bias=step * offset,
        favourite=None,
        deviation=step * noise,
        mean_rating=numbers.fit(votes, values[:, None]).truth[:, 0],
    )


def _raters(votes: Votes, points: Floats) -> tuple[Floats, Floats, Floats]:
    """Each item's chance of each point, and each rater's offset and noise, averaged over a grid."""
    n = len(points)
    order = np.argsort(points)
    edges = np.concatenate([[-np.inf], (points[order][1:] + points[order][:-1]) / 2, [np.inf]])
    below = ndtr((edges[:, None] - points - OFFSET[:, None, None]) / NOISE[:, None, None])
    # P(said | true) for each kind of rater, as a row of said * n + true.
    says = ((1 - LAPSE) * np.diff(below, axis=1)[:, np.argsort(order)] + LAPSE / n).reshape(
        -1, n * n
    )
    rows = votes.contributor * n + votes.label
    is_gold, known = votes.gold[:, None] >= 0, np.eye(n)[votes.gold]

    def sums(groups: np.ndarray, columns: Floats, size: int) -> Floats:
        return np.column_stack(
            [np.bincount(groups, votes.weight * each, size) for each in columns.T]
        )

    means = votes.by_item(points[votes.label]) / votes.by_item(1.0)
    chances = np.where(is_gold, known, softmax(-2 * (points - means[:, None]) ** 2, axis=1))
    usual = np.exp(-((OFFSET / USUAL_OFFSET) ** 2) / 2)
    common = usual = usual / usual.sum()
    checked = votes.is_checkable[:, None].astype(float)
    for _ in range(ITERATIONS):
        counts = sums(rows, checked * chances[votes.item], votes.n_contributors * n).reshape(
            -1, n * n
        )
        raters = softmax(counts @ np.log(says).T + np.log(common), axis=1)
        common = (raters.sum(axis=0) + 10 * usual) / (votes.n_contributors + 10)
        evidence = sums(votes.item, np.log(raters @ says).reshape(-1, n)[rows], votes.n_items)
        prior = shares(chances.sum(axis=0, keepdims=True) + 5)
        chances = np.where(is_gold, known, softmax(evidence + np.log(prior), axis=1))
    return chances, raters @ OFFSET, raters @ NOISE
