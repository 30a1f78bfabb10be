"""The right class of each item: the annotator model that is the default, and Dawid-Skene."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.quality import many_classes
from crowdcast_udfs.quality.votes import Verdict, Votes

FEW_CLASSES = 12  # with more, a person's confusion matrix has too many cells to learn
ITERATIONS, BORROWED, ANCHOR = 15, 10.0, 0.15
VOTE_SHARE = 0.45
TEMPERING = 0.4  # the matrices' chances are raised to this power, which softens them
SHARPNESS = 3  # a vote counts as its contributor's accuracy to this power
DOUBT = 0.06  # votes that the classes share before any is cast
HALF_TRUST = 0.55  # the shared error at which the matrices' own confidence counts for half


def dawid_skene(votes: Votes, iterations: int = 50) -> Verdict:
    if votes.n_labels > FEW_CLASSES:
        return many_classes.dawid_skene(votes, iterations)
    fitted = _posteriors(votes, iterations, 0.0, 0.0)
    return conclude(votes, fitted, fitted)


def annotator_model(votes: Votes) -> Verdict:
    has_many = votes.n_labels > FEW_CLASSES
    verdict = many_classes.annotator_model(votes) if has_many else conclude(votes, *chances(votes))
    if votes.n_contributors > 2 or (votes.gold >= 0).any():
        return verdict
    # Nothing shows which of two people is right, however well one's habits fit the model.
    backing = votes.by_item(votes.label == verdict.answer[votes.item]) / votes.by_item(1.0)
    return verdict._replace(confidence=np.minimum(verdict.confidence, backing))


def chances(votes: Votes) -> tuple[Floats, Floats]:
    """By confusion matrices with a prior (Welinder and Perona 2010); and blended with a vote.

    Matrices take each label for independent evidence, and are far too sure where people err together.
    """
    fitted = _posteriors(votes, ITERATIONS, BORROWED, ANCHOR)
    by_vote = _tally(votes, _trust(votes)) + DOUBT / votes.n_labels
    blended = (1 - VOTE_SHARE) * shares(fitted**TEMPERING) + VOTE_SHARE * shares(by_vote)
    return fitted, np.where(votes.gold[:, None] >= 0, fitted, blended)


def conclude(votes: Votes, fitted: Floats, blended: Floats) -> Verdict:
    items = np.arange(votes.n_items)
    answer = blended.argmax(axis=1)
    highest = blended[items, answer]
    is_tie = (blended >= highest[:, None] - 1e-9) @ np.ones(votes.n_labels) > 1
    credit = fitted[votes.item, votes.label]
    shared_error = _error_correlation(votes, credit) * (votes.by_item(1.0) - 1)
    independence = 1 / (1 + (shared_error / HALF_TRUST) ** 2)
    confidence = independence * fitted[items, answer] + (1 - independence) * highest
    bias, favourite = votes.leanings(answer)
    return Verdict(answer, confidence, is_tie, credit, bias=bias, favourite=favourite)


def shares(tally: Floats) -> Floats:
    return np.asarray(tally / (tally @ np.ones(tally.shape[1]))[:, None])


def _tally(votes: Votes, weights: Floats) -> Floats:
    cells = np.bincount(
        votes.item * votes.n_labels + votes.label, weights, votes.n_items * votes.n_labels
    )
    return cells.astype(float).reshape(votes.n_items, votes.n_labels)


def _trust(votes: Votes) -> Floats:
    """Each vote's weight, by how often its contributor sides with the others' weighted vote."""
    checkable, trust = votes.is_checkable, votes.weight
    known = votes.gold[votes.item]
    for _ in range(2):
        tally = _tally(votes, trust)
        leaders = shares(1.0 * (tally >= tally.max(axis=1, keepdims=True) * (1 - 1e-9)))
        is_right = np.where(known >= 0, votes.label == known, leaders[votes.item, votes.label])
        right = votes.by_contributor(checkable * is_right)
        accuracy = (right + 3 * 0.7) / (votes.by_contributor(checkable) + 3)
        trust = votes.weight * accuracy[votes.contributor] ** SHARPNESS
    return trust


def _error_correlation(votes: Votes, credit: Floats) -> float:
    """Between two people's errors on one item."""
    checkable = votes.is_checkable
    usual = (votes.by_contributor(checkable * credit) + 5 * credit.mean()) / (
        votes.by_contributor(checkable) + 5
    )
    expected = usual[votes.contributor].clip(0, 1)

    def over_pairs(values: Floats) -> float:
        return float((votes.by_item(values) ** 2 - votes.by_item(votes.weight * values**2)).sum())

    spread = over_pairs(np.sqrt(expected * (1 - expected)))
    return max(over_pairs(credit - expected) / (spread + 1), 0.0)


def _posteriors(votes: Votes, iterations: int, borrowed: float, anchor: float) -> Floats:
    with importing:
        from crowdcast_udfs.kernels.confusions import posteriors

    return posteriors(
        votes.item_starts,
        votes.contributor * votes.n_labels + votes.label,
        votes.weight,
        shares(_tally(votes, votes.weight)),
        votes.gold,
        votes.n_contributors,
        iterations,
        borrowed,
        anchor,
    )
