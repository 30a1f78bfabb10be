"""Ordered scales, such as one to five stars: the answer is a point, and a near miss is half right."""

import numpy as np

from crowdcast_udfs.quality import agreement, categories, numbers
from crowdcast_udfs.quality.votes import Verdict, Votes

# Of the misses' nearness. Where they often land far off, a mean is a poor guide to the truth.
MEAN_IS_SOUND, MEAN_IS_USELESS = 0.55, 0.68


def annotator_model(votes: Votes) -> Verdict:
    """Confusion matrices need many labels a person. Harshness and noise are learnt from a few."""
    values = numbers.values_of(votes)
    rated = numbers.fit(votes, values)
    step = np.median(np.diff(np.unique(values))) if np.ptp(values) else 1.0
    variance = (rated.doubt * rated.spread[0]) ** 2 + (step / 10) ** 2
    log_density = -((values[:, 0] - rated.truth) ** 2) / (2 * variance[:, None])
    by_distance = categories.shares(np.exp(log_density - log_density.max(axis=1, keepdims=True)))

    nearness, _ = agreement.nearness(votes, values[:, 0])
    soundness = np.interp(nearness, [MEAN_IS_SOUND, MEAN_IS_USELESS], [0.75, 0])
    share = np.where(votes.gold >= 0, 0, soundness)[:, None]
    fitted, blended = (
        (1 - share) * each + share * by_distance for each in categories.chances(votes)
    )
    # Where everyone gave one point, it stands, however harsh they are.
    is_unanimous = votes.is_unanimous & (votes.gold < 0)
    said = np.eye(votes.n_labels)[votes.label[votes.item_starts[:-1]]]
    blended = np.where(is_unanimous[:, None], said * blended.clip(min=1e-6), blended)
    return categories.conclude(votes, fitted, blended)._replace(
        credit=(1 - np.abs(rated.errors[:, 0]) / (2 * step)).clip(min=0),
        bias=rated.bias[:, 0],
        favourite=None,
        deviation=rated.deviation * rated.spread[0],
        mean_rating=rated.truth[:, 0],
    )
