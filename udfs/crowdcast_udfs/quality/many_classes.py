"""Among many classes or free text, only the labels that someone gave compete for an item."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.votes import Candidates, Verdict, Votes, best_of_each, pair_up

ITERATIONS = 10
BORROWED = 5.0  # labels at the crowd's accuracy that each contributor starts with
MOST_WAYS_TO_ERR = 200  # even in free text, people now and then make the same mistake


def annotator_model(votes: Votes, log_prior: Floats | None = None) -> Verdict:
    """Each contributor has one accuracy, and a wrong label is one of `ways`, which is learnt."""
    candidates, checkable = Candidates.of(votes), votes.is_checkable
    n_given = np.bincount(candidates.item)
    n_checked = votes.by_contributor(checkable)
    most_ways = min(max(votes.n_labels - 1, 2), MOST_WAYS_TO_ERR)
    ways, accuracy = float(most_ways), np.full(votes.n_contributors, 0.7)
    for _ in range(ITERATIONS):
        evidence = np.log(accuracy / (1 - accuracy) * ways)[votes.contributor] * votes.weight
        scores = np.bincount(candidates.of_vote, evidence).astype(float)
        if log_prior is not None:
            scores += log_prior[candidates.label]
        # The truth may be a label that nobody gave.
        chances = _normalised(votes, candidates, scores, np.maximum(ways + 1 - n_given, 0))
        right = votes.by_contributor(checkable * chances[candidates.of_vote])
        usual = (right.sum() + 2 * 0.7) / (n_checked.sum() + 2)
        accuracy = (right + BORROWED * usual) / (n_checked + BORROWED)

        pairs_alike = candidates.weight * (candidates.weight - 1).clip(min=0)
        n_wrong = votes.by_item(1.0)[candidates.item] - candidates.weight
        wrong_pairs = chances @ (n_wrong * (n_wrong - 1).clip(min=0))
        ways = min(
            max((wrong_pairs + 2 * most_ways) / ((1 - chances) @ pairs_alike + 2), 2), most_ways
        )
    return _conclude(votes, candidates, chances)


def dawid_skene(votes: Votes, iterations: int) -> Verdict:
    """Only the cells of each confusion matrix that some vote and candidate touch are held."""
    candidates = Candidates.of(votes)
    vote, candidate = pair_up(votes.item, candidates.item)
    _, row = np.unique(
        votes.contributor[vote] * votes.n_labels + candidates.label[candidate], return_inverse=True
    )
    _, cell = np.unique(row * votes.n_labels + votes.label[vote], return_inverse=True)
    row_of_cell = np.zeros(cell.max() + 1, np.int64)
    row_of_cell[cell] = row
    weight = votes.weight[vote]
    chances = candidates.weight / votes.by_item(1.0)[candidates.item]
    for _ in range(iterations):
        counts = np.bincount(cell, weight * chances[candidate]) + 1e-10
        confusions = np.log(counts / np.bincount(row_of_cell, counts)[row_of_cell])
        priors = np.log(np.bincount(candidates.label, chances) + 1e-10)
        scores = priors[candidates.label] + np.bincount(candidate, weight * confusions[cell])
        chances = _normalised(votes, candidates, scores, np.zeros(votes.n_items))
    return _conclude(votes, candidates, chances)


def _normalised(votes: Votes, candidates: Candidates, scores: Floats, n_unsaid: Floats) -> Floats:
    highest = np.maximum.reduceat(scores, np.flatnonzero(np.diff(candidates.item, prepend=-1)))
    chances = np.exp(scores - highest[candidates.item])
    totals = np.bincount(candidates.item, chances) + n_unsaid * np.exp(-highest.clip(min=-50))
    known = votes.gold[candidates.item]
    chances /= totals[candidates.item]
    return np.asarray(np.where(known >= 0, candidates.label == known, chances))


def _conclude(votes: Votes, candidates: Candidates, chances: Floats) -> Verdict:
    best, confidence, n_tied = best_of_each(candidates.item, chances)
    answer = np.where(votes.gold >= 0, votes.gold, candidates.label[best])
    bias, favourite = votes.leanings(answer)
    credit = chances[candidates.of_vote]
    return Verdict(answer, confidence, n_tied > 1, credit, bias=bias, favourite=favourite)
