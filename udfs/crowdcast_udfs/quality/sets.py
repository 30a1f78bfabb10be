"""Answers that pick any number of choices. Each choice is judged on its own."""

import json

import numpy as np

from crowdcast_udfs.quality import presence
from crowdcast_udfs.quality.spelling import commonest_spellings, fold, json_text
from crowdcast_udfs.quality.votes import Codes, Verdict, Votes, ranges


def read_set(label: str) -> frozenset[str]:
    return frozenset(fold(str(choice)) for choice in json.loads(label))


def jaccard(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def annotator_model(votes: Votes) -> Verdict:
    given = [json.loads(label) for label in votes.labels]
    as_written = {str(choice): choice for choices in given for choice in choices}
    spellings = commonest_spellings(str(choice) for choices in given for choice in choices)
    names = sorted(set(spellings.values()), key=order_of_choices)
    numbers = {name: number for number, name in enumerate(names)}
    flat = np.array(
        [numbers[spellings[str(each)]] for choices in given for each in choices], np.int64
    )
    sizes = np.array([len(choices) for choices in given])
    n_choices = max(len(names), 1)

    def picks(item: Codes, label: Codes) -> Codes:
        chosen = flat[ranges((np.cumsum(sizes) - sizes)[label], sizes[label])]
        return np.asarray(item.repeat(sizes[label]) * n_choices + chosen)

    with_gold = np.flatnonzero(votes.gold >= 0)
    voted, known = picks(votes.item, votes.label), picks(with_gold, votes.gold[with_gold])
    things = np.union1d(voted, known)
    item, choice = np.divmod(things, n_choices)
    vote = np.arange(len(votes.item)).repeat(sizes[votes.label])
    named = presence.Named(
        item, choice, np.isin(things, known), vote, np.searchsorted(things, voted)
    )
    found = presence.judge(votes, named, n_choices)

    answers: list[list[object]] = [[] for _ in range(votes.n_items)]
    for each, number in zip(
        item[found.is_kept].tolist(), choice[found.is_kept].tolist(), strict=True
    ):
        answers[each].append(as_written[names[number]])
    # To pick nothing is an answer like any other, so every vote has the same stake.
    credit = np.where(sizes[votes.label] == 0, np.exp(-2 * found.size), found.credit)
    return Verdict([json_text(each) for each in answers], found.confidence, found.is_tie, credit)


def order_of_choices(choice: object) -> tuple[int, str]:
    """Whole numbers by size, then the rest by name."""
    name = fold(str(choice))
    return (len(name) if name.isdigit() else 1000, name)
