"""The right class of each item: Dawid-Skene, and the annotator model that is the default."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.quality.votes import Codes, Verdict, Votes

MAX_CLASSES = 50  # with more, confusion matrices have too many cells to learn
ITERATIONS, BORROWED, ANCHOR = 15, 10.0, 0.15
VOTE_SHARE = 0.45
TEMPERING = 0.4  # the matrices' chances are raised to this power, which softens them
SHARPNESS = 3  # a vote counts as its contributor's accuracy to this power
DOUBT = 0.06  # votes that the classes share before any is cast


class _Candidates(NamedTuple):
    """The pairs of an item and a label that got a vote, which are few even among many labels."""

    item: Codes
    label: Codes
    of_vote: Codes
    item_starts: Codes

    def best(self, scores: Floats) -> tuple[Codes, Floats, Floats]:
        """For each item: its best candidate, that one's score, and how many share it."""
        highest = np.maximum.reduceat(scores, self.item_starts)
        leaders = np.flatnonzero(scores >= highest[self.item] * (1 - 1e-9))
        first = leaders[np.diff(self.item[leaders], prepend=-1) > 0]
        return first, highest, np.bincount(self.item[leaders]).astype(float)


def _candidates(votes: Votes) -> _Candidates:
    pairs, of_vote = np.unique(votes.item * votes.n_labels + votes.label, return_inverse=True)
    item, label = np.divmod(pairs, votes.n_labels)
    return _Candidates(item, label, of_vote, np.flatnonzero(np.diff(item, prepend=-1)))


def _tally(votes: Votes, weights: Floats) -> Floats:
    cells = np.bincount(
        votes.item * votes.n_labels + votes.label, weights, votes.n_items * votes.n_labels
    )
    return cells.astype(float).reshape(votes.n_items, votes.n_labels)


def _shares(tally: Floats) -> Floats:
    return np.asarray(tally / (tally @ np.ones(tally.shape[1]))[:, None])


def _posteriors(
    votes: Votes, gold: Codes, iterations: int, borrowed: float, anchor: float
) -> Floats:
    with importing:
        from crowdcast_udfs.kernels.confusions import posteriors

    starts = np.flatnonzero(np.diff(votes.item, prepend=-1, append=-1))
    rows = votes.contributor * votes.n_labels + votes.label
    shares = _shares(_tally(votes, votes.weight))
    return posteriors(
        starts, rows, votes.weight, shares, gold, votes.n_contributors, iterations, borrowed, anchor
    )


def dawid_skene(votes: Votes, gold: Codes, iterations: int = 50) -> Verdict:
    return _verdict(votes, _posteriors(votes, gold, iterations, 0.0, 0.0))


def annotator_model(votes: Votes, gold: Codes) -> Verdict:
    """Confusion matrices with a prior (Welinder and Perona 2010), blended with a weighted vote.

    Matrices alone take each label for independent evidence, and are far too sure on hard items.
    """
    candidates = _candidates(votes)
    checkable = votes.is_checkable(gold)
    trust = votes.weight
    for _ in range(2):
        scores = np.bincount(candidates.of_vote, trust).astype(float)
        _, highest, n_tied = candidates.best(scores)
        # Each leader of a tie gets its share of being right.
        leads = scores >= highest[candidates.item] * (1 - 1e-9)
        rightness = np.where(
            gold[candidates.item] >= 0,
            candidates.label == gold[candidates.item],
            leads / n_tied[candidates.item],
        )
        right = votes.by_contributor(checkable * rightness[candidates.of_vote])
        accuracy = (right + 3 * 0.7) / (votes.by_contributor(checkable) + 3)
        trust = votes.weight * accuracy[votes.contributor] ** SHARPNESS

    if votes.n_labels > MAX_CLASSES:
        return _among_many_labels(votes, gold, candidates, accuracy)
    fitted = _posteriors(votes, gold, ITERATIONS, BORROWED, ANCHOR)
    chances = (1 - VOTE_SHARE) * _shares(fitted**TEMPERING)
    chances += VOTE_SHARE * _shares(_tally(votes, trust) + DOUBT / votes.n_labels)
    known = np.flatnonzero(gold >= 0)
    chances[known] = np.eye(votes.n_labels)[gold[known]]
    return _verdict(votes, chances)


def _among_many_labels(
    votes: Votes, gold: Codes, candidates: _Candidates, accuracy: Floats
) -> Verdict:
    """Free text and spans: each contributor has one accuracy, and wrong answers seldom coincide."""
    evidence = np.log(accuracy / (1 - accuracy) * MAX_CLASSES)[votes.contributor] * votes.weight
    scores = np.bincount(candidates.of_vote, evidence)
    highest = np.maximum.reduceat(scores, candidates.item_starts)
    chances = np.exp(scores - highest[candidates.item])
    unsaid = MAX_CLASSES * np.exp(-highest.clip(min=-50))  # the truth may be what nobody wrote
    chances /= (np.add.reduceat(chances, candidates.item_starts) + unsaid)[candidates.item]
    is_gold = gold[candidates.item] >= 0
    chances = np.where(is_gold, candidates.label == gold[candidates.item], chances)
    best, confidence, n_tied = candidates.best(chances)
    return Verdict(
        np.where(gold >= 0, gold, candidates.label[best]),
        np.where(gold >= 0, 1.0, confidence),
        (n_tied > 1) & (gold < 0),
        chances[candidates.of_vote],
        np.full(votes.n_contributors, np.nan),
    )


def _verdict(votes: Votes, chances: Floats) -> Verdict:
    answer = chances.argmax(axis=1)
    confidence = chances[np.arange(votes.n_items), answer]
    is_tie = (chances >= confidence[:, None] - 1e-9) @ np.ones(votes.n_labels) > 1
    # How much more often a contributor says each label than their items turn out to be it.
    cells, size = votes.contributor * votes.n_labels, votes.n_contributors * votes.n_labels
    excess = np.bincount(cells + votes.label, votes.weight, size) - np.bincount(
        cells + answer[votes.item], votes.weight, size
    )
    excess = excess.reshape(votes.n_contributors, -1)
    bias = excess.max(axis=1) / np.maximum(np.bincount(votes.contributor, votes.weight), 1)
    rightness = chances.ravel()[votes.item * votes.n_labels + votes.label]
    return Verdict(answer, confidence, is_tie, rightness, bias, excess.argmax(axis=1))
