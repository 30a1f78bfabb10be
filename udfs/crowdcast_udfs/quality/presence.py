"""Which of the things that anyone named on an item are really there: choices, boxes or regions."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.votes import Codes, Flags, Votes, pair_up

ITERATIONS = 10
BORROWED = 8.0  # things at the crowd's rates that each contributor starts with


class Named(NamedTuple):
    item: Codes  # for each thing, in order
    sort: Codes  # things of one sort are as common as each other
    is_gold: Flags
    vote: Codes  # for each time that a vote names a thing
    thing: Codes


class Presence(NamedTuple):
    chance: Floats  # for each thing
    is_kept: Flags
    confidence: Floats  # for each item, that every thing is judged right
    is_tie: Flags
    credit: Floats  # for each vote, the F1 to expect
    size: Floats


def judge(votes: Votes, named: Named, n_places: int) -> Presence:
    """Each contributor has a rate of finding what is there, and one of naming what is not.

    An item has `n_places` where a thing could be, most of which nobody names.
    """
    n_things = len(named.item)
    thing, vote = pair_up(named.item, votes.item)
    is_named = np.isin(vote * n_things + thing, named.vote * n_things + named.thing)
    who, weight = votes.contributor[vote], votes.weight[vote]
    n_people = votes.by_item(1.0)[named.item]
    share = np.bincount(thing, weight * is_named, n_things) / n_people
    has_gold = votes.gold[named.item] >= 0
    places_seen = n_places * votes.by_contributor(np.ones(len(votes.item)))
    places_of_a_sort = votes.n_items * n_places / (named.sort.max(initial=0) + 1)

    def by_person(values: Floats) -> Floats:
        return np.bincount(who, weight * values, votes.n_contributors).astype(float)

    def rate(part: Floats, whole: Floats, guess: float, borrowed: float) -> Floats:
        usual = (part.sum() + 2 * guess) / (whole.sum() + 2)
        return np.asarray((part + borrowed * usual) / (whole + borrowed)).clip(1e-4, 0.99)[who]

    chance = np.where(has_gold, named.is_gold, share)
    for _ in range(ITERATIONS):
        real = by_person(chance[thing])
        finds = rate(by_person(chance[thing] * is_named), real, 0.8, BORROWED)
        extras = by_person((1 - chance[thing]) * is_named)
        invents = rate(extras, (places_seen - real).clip(min=0), 0.1, BORROWED * n_places)
        evidence = np.log(np.where(is_named, finds / invents, (1 - finds) / (1 - invents)))
        prior = (np.bincount(named.sort, chance) + 0.5) / (places_of_a_sort + 1)
        prior = prior[named.sort].clip(max=0.99)
        odds = np.log(prior / (1 - prior)) + np.bincount(thing, weight * evidence, n_things)
        chance = 1 / (1 + np.exp(-odds.clip(-30, 30)))
        chance = np.maximum(chance, (share > 1 - 1e-6) * 0.51)  # what everyone named stands
        chance = np.where(has_gold, named.is_gold, chance)

    def by_item(values: Floats | Flags) -> Floats:
        return np.bincount(named.item, values, votes.n_items).astype(float)

    size = np.bincount(named.vote, minlength=len(votes.item)) + by_item(chance)[votes.item]
    right = np.bincount(named.vote, chance[named.thing], len(votes.item))
    return Presence(
        chance,
        chance > 0.5 + 1e-9,
        np.exp(by_item(np.log(np.maximum(chance, 1 - chance)))),
        by_item(np.abs(chance - 0.5) <= 1e-9) > 0,
        np.divide(2 * right, size, out=np.ones(len(size)), where=size > 0),
        size,
    )
