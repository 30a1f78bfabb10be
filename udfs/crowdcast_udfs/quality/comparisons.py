"""Pairwise comparisons: each pair's answer, and a ranking of the candidates (Bradley and Terry 1952)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import cg
from scipy.special import expit

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality import categories
from crowdcast_udfs.quality.votes import Codes, Verdict, Votes

LEFT_WINS = {"left": 1.0, "tie": 0.5, "right": 0.0}  # a tie is half a win for each
ROUNDS, NEWTON_STEPS = 8, 50
# Variances of the priors. That of strengths only keeps an unbeaten candidate's finite.
STRENGTH, RELIABILITY, SIDE = 25.0, 0.25, 0.25
MOST_FOR_EXACT_BOUNDS = 2000  # candidates


class Ranking(NamedTuple):
    strength: Floats  # for each candidate: log odds of beating the average one
    error: Floats
    unweighted: Floats  # the strength when every contributor is taken alike
    reliability: Floats  # for each contributor: 1 is usual, and 0 is no better than chance
    left_bias: Floats  # how much more than half the time they would pick the left of two equals
    credit: Floats  # for each vote, the chance that it sides with the stronger


def annotator_model(votes: Votes) -> Verdict:
    """To call a tie where others see a winner is half right."""
    verdict = categories.annotator_model(votes)
    outcome = np.array([LEFT_WINS[label.casefold()] for label in votes.labels])
    is_half = np.abs(outcome[votes.label] - outcome[verdict.answer][votes.item]) == 0.5
    return verdict._replace(credit=np.where(is_half, 0.5 + verdict.credit / 2, verdict.credit))


def rank(left: Codes, right: Codes, who: Codes, outcome: Floats, weight: Floats) -> Ranking:
    """log odds(left wins) = reliability * (left's strength - right's) + the contributor's side."""
    rows, n_candidates = np.arange(len(left)), max(left.max(), right.max()) + 1
    sides = csr_array(
        (np.repeat([1.0, -1.0], len(left)), (np.tile(rows, 2), np.append(left, right))),
        shape=(len(left), n_candidates),
    )
    reliability, side = np.ones(who.max() + 1), np.zeros(who.max() + 1)

    def strengths(start: Floats) -> tuple[Floats, csr_array]:
        found, slope = start.copy(), reliability[who]
        for _ in range(NEWTON_STEPS):
            wins = expit(slope * (sides @ found) + side[who])
            curvature = sides.T @ sides.multiply((weight * slope**2 * wins * (1 - wins))[:, None])
            curvature = curvature + eye_array(n_candidates) / STRENGTH
            gradient = sides.T @ (weight * slope * (outcome - wins)) - found / STRENGTH
            step, _ = cg(curvature, gradient, rtol=1e-10)
            found += step / max(np.abs(step).max(), 1)
            if np.abs(step).max() < 1e-9:
                break
        return found, curvature

    unweighted, curvature = strengths(np.zeros(n_candidates))
    strength, n_votes = unweighted, np.bincount(who, weight)
    for _ in range(ROUNDS):
        gap = sides @ strength
        for values, feature, mean, variance in (
            (reliability, gap, 1, RELIABILITY),
            (side, 1, 0, SIDE),
        ):
            wins = expit(reliability[who] * gap + side[who])
            gradient = (
                np.bincount(who, weight * feature * (outcome - wins)) - (values - mean) / variance
            )
            step = gradient / (
                np.bincount(who, weight * feature**2 * wins * (1 - wins)) + 1 / variance
            )
            values += step.clip(-1, 1)
        np.clip(reliability, 0, None, out=reliability)
        reliability /= max(np.average(reliability, weights=n_votes), 1e-9)
        strength, curvature = strengths(strength)

    if (
        n_candidates <= MOST_FOR_EXACT_BOUNDS
    ):  # of the distance from the average, which is all that counts
        variances = np.linalg.inv(curvature.toarray()).diagonal() - STRENGTH / n_candidates
    else:
        variances = 1 / curvature.diagonal()
    error = np.sqrt(variances.clip(min=0))
    is_left_stronger = expit(
        1.7 * (sides @ strength) / (np.hypot(error[left], error[right]) + 1e-9)
    )
    credit = outcome * is_left_stronger + (1 - outcome) * (1 - is_left_stronger)
    return Ranking(strength, error, unweighted, reliability, expit(side) - 0.5, credit)
