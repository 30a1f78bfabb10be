"""From each token's chances to spans. The chain is too sure of itself, so its word is weighed again."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.special import expit, logit

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.categories import shares
from crowdcast_udfs.quality.spans.tagging import Tagging, combined, numbered
from crowdcast_udfs.quality.votes import Codes, Flags, Votes, pair_up, ranges

CRISP = 0.5  # the share of overlapping spans with the same edges, from which spans are judged whole
# Weights in a whole span's log odds.
CHAIN, PEOPLE, EDGE_SHAPE, EDGE_WORD, BASE = 0.3, 0.2, 1.1, 0.15, -0.1
# Weights in a token's.
MARGIN, NEARBY_WORDS, SILENCE = 10.0, 1.8, 0.6
NEARBY = 9  # tokens


class Chosen(NamedTuple):
    first: Codes  # for each span, its first token
    end: Codes
    number: Codes  # of its class
    chance: Floats
    confidence: Floats  # for each item: the F1 to expect of its spans


class _Marked(NamedTuple):
    """The spans of the votes, and the different places among them."""

    vote: Codes
    number: Codes
    place: Codes
    first: Codes  # for each place
    end: Codes


def choose(votes: Votes, tagging: Tagging, found: Floats) -> Chosen:
    marked = _marked(tagging)
    if not len(marked.vote):
        none = marked.vote
        return Chosen(none, none, none, np.zeros(0), np.ones(votes.n_items))
    place, vote, seen = _sightings(votes, tagging, marked)
    # Every place was marked exactly by someone, who does not count.
    n_exact, n_overlapping = (np.bincount(place, each) - 1 for each in (seen == 0, seen != 1))
    n_marks = n_exact + 1
    if n_marks @ n_exact >= CRISP * (n_marks @ n_overlapping):
        return _whole_spans(votes, tagging, found, marked, (place, vote, seen))
    return _token_by_token(votes, tagging, found)


def _marked(tagging: Tagging) -> _Marked:
    said = tagging.said
    begins = np.flatnonzero(said % 2 == 1)
    breaks = np.flatnonzero(np.append((said == 0) | (said % 2 == 1), True))
    first = tagging.token[begins]
    end = first + breaks[np.searchsorted(breaks, begins, side="right")] - begins
    places, place = np.unique(first * (len(tagging.item) + 1) + end, return_inverse=True)
    return _Marked(
        tagging.vote[begins], said[begins] // 2, place, *np.divmod(places, len(tagging.item) + 1)
    )


def _sightings(votes: Votes, tagging: Tagging, marked: _Marked) -> tuple[Codes, Codes, Codes]:
    """What each vote on its item made of each place: 0 just it, 1 none of it, 2 a part, 3 all and more."""
    item = tagging.item[marked.first]
    place, vote = pair_up(item, votes.item)
    offset = np.searchsorted(tagging.vote, vote) - tagging.item_starts[item[place]]
    inside = np.append(0, np.cumsum(tagging.said > 0))
    covered = inside[offset + marked.end[place]] - inside[offset + marked.first[place]]
    is_exact = np.isin(vote * len(item) + place, marked.vote * len(item) + marked.place)
    is_part = covered < (marked.end - marked.first)[place]
    return place, vote, np.select([is_exact, covered == 0, is_part], [0, 1, 2], 3)


def _whole_spans(
    votes: Votes,
    tagging: Tagging,
    found: Floats,
    marked: _Marked,
    sightings: tuple[Codes, Codes, Codes],
) -> Chosen:
    """For names and the like: only places that someone marked compete."""
    first, last, sizes = marked.first, marked.end - 1, marked.end - marked.first
    tokens, token_starts = ranges(first, sizes), np.cumsum(sizes) - sizes
    goes_on = np.append(found[:, 2::2].sum(axis=1), 0)
    links = np.where(
        tokens == first.repeat(sizes), found[tokens, 1::2].sum(axis=1), goes_on[tokens]
    )
    by_chain = np.minimum(np.minimum.reduceat(links, token_starts), 1 - goes_on[marked.end]).clip(
        0, 1
    )

    place, vote, seen = sightings
    cell, weight = 4 * votes.contributor[vote] + seen, votes.weight[vote]
    habits = []
    for chance in (by_chain, 1 - by_chain):
        counts = np.bincount(cell, weight * chance[place], 4 * votes.n_contributors).reshape(-1, 4)
        habits.append(np.log(shares(counts + 10 * shares(counts.sum(axis=0, keepdims=True) + 1))))
    by_people = np.bincount(place, weight * (habits[0] - habits[1]).ravel()[cell])
    odds = BASE + CHAIN * _log_odds(by_chain) + PEOPLE * by_people

    classes = shares(
        np.add.reduceat((found[:, 1::2] + found[:, 2::2])[tokens], token_starts) + 1e-9
    )
    said = np.zeros(classes.shape)
    np.add.at(said, (marked.place, marked.number), votes.weight[marked.vote])
    classes = shares(classes + 0.3 * shares(said))
    preferred = classes
    if tagging.has_text:
        shape, word = tagging.shape, tagging.word
        for keys, strength in (
            (combined(tagging.before(shape), shape)[first], EDGE_SHAPE),
            (combined(shape, tagging.after(shape))[last], EDGE_SHAPE),
            *((each, EDGE_WORD) for each in (word[first], tagging.before(word)[first])),
        ):
            odds += strength * _lift(keys, by_chain, 5)
        phrase = numbered(
            each.tobytes() for each in np.split(tagging.folded_word[tokens], token_starts[1:])
        )
        elsewhere = np.column_stack([np.bincount(phrase, by_chain * each) for each in classes.T])
        preferred = (classes + 0.01) * (elsewhere[phrase] + 0.3) ** 2

    # What everyone marked alike stands.
    n_people = votes.by_item(1.0)[tagging.item[first]]
    is_unanimous = said.max(axis=1) > n_people - 1e-6
    number = np.where(is_unanimous, said.argmax(axis=1), preferred.argmax(axis=1))
    chance = np.maximum(expit(odds), is_unanimous * (1 - 0.49**n_people))
    kept = _without_overlaps(first, marked.end, chance, len(found))
    chance *= np.maximum(classes[np.arange(len(number)), number], is_unanimous)
    confidence = _expected_f1(votes, tagging.item[first], chance, kept, np.ones(len(first)))
    return Chosen(first[kept], marked.end[kept], number[kept], chance[kept], confidence)


def _without_overlaps(first: Codes, end: Codes, chance: Floats, n_tokens: int) -> Flags:
    is_taken, kept = np.zeros(n_tokens, bool), np.zeros(len(first), bool)
    for place in np.argsort(-chance.round(9), kind="stable")[: (chance > 0.5).sum()].tolist():
        if not is_taken[first[place] : end[place]].any():
            is_taken[first[place] : end[place]] = kept[place] = True
    return kept


def _token_by_token(votes: Votes, tagging: Tagging, found: Floats) -> Chosen:
    """For passages, whose edges are a matter of taste: a mark counts by its author's precision,
    and a silence by their recall."""
    inside, sizes = 1 - found[:, 0], tagging.end - tagging.start
    who, weight = votes.contributor[tagging.vote], votes.weight[tagging.vote]
    is_marked, amount = tagging.said > 0, sizes[tagging.token] / sizes.mean()
    right = np.bincount(who, amount * is_marked * inside[tagging.token]) + 20 * 0.6
    precision = right / (np.bincount(who, amount * is_marked) + 20)
    recall = right / (np.bincount(who, amount * inside[tagging.token]) + 20)
    say = np.where(is_marked, precision[who] ** 2, -SILENCE * recall[who] ** 2)
    n_people = votes.by_item(1.0)[tagging.item]
    odds = MARGIN * np.bincount(tagging.token, weight * say) / n_people
    if tagging.has_text:
        odds += NEARBY_WORDS * uniform_filter1d(_lift(tagging.folded_word, inside, 3), NEARBY)
    share_marked = np.bincount(tagging.token, weight * is_marked) / n_people
    chance = np.where(share_marked > 0, expit(odds), 0)
    chance = np.maximum(chance, (share_marked > 1 - 1e-6) * (1 - 0.49**n_people))

    is_in = chance > 0.5
    said = np.zeros(found.shape)
    np.add.at(said, (tagging.token, tagging.said), weight)
    tags = found + said / n_people[:, None]
    classes = tags[:, 1::2] + tags[:, 2::2]
    begins_anew = tags[:, 1::2].sum(axis=1) > 2 * tags[:, 2::2].sum(axis=1)
    goes_on = is_in & (tagging.before(1 * is_in) == 2) & ~begins_anew
    first = np.flatnonzero(is_in & ~goes_on)
    end = np.flatnonzero(is_in & ~np.append(goes_on[1:], False)) + 1

    def over_spans(values: Floats) -> Floats:
        running = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0)
        return np.asarray(running[end] - running[first])

    return Chosen(
        first,
        end,
        over_spans(classes).argmax(axis=1),
        (over_spans(chance) / (end - first)).clip(max=1),
        _expected_f1(votes, tagging.item, chance, is_in, sizes.astype(float)),
    )


def _lift(keys: Codes, chances: Floats, borrowed: float) -> Floats:
    """How much likelier than usual the others with each one's key are, in log odds."""
    usual = chances.mean(keepdims=True)
    others = np.bincount(keys, chances)[keys] - chances + borrowed * usual
    return _log_odds(others / (np.bincount(keys)[keys] - 1 + borrowed)) - _log_odds(usual)


def _log_odds(chances: Floats) -> Floats:
    return np.asarray(logit(chances.clip(0.01, 0.99)))


def _expected_f1(votes: Votes, item: Codes, chance: Floats, kept: Flags, sizes: Floats) -> Floats:
    """Padded a little, so that an item with nothing on it scores 1."""
    right, true, given = (
        np.bincount(item, sizes * each, votes.n_items) for each in (chance * kept, chance, kept)
    )
    return np.asarray((2 * right + sizes.mean()) / (true + given + sizes.mean()))
