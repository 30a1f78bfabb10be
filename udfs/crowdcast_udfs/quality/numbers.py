"""The true value of each item from numbers, or from lists of them.

After Welinder and Perona (2010): a label is the truth plus its contributor's bias and noise or,
now and then, a wild slip.
"""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.quality import agreement, many_classes
from crowdcast_udfs.quality.spelling import as_json, number_text
from crowdcast_udfs.quality.votes import Codes, Flags, Verdict, Votes

ITERATIONS = 12
BORROWED = 60.0  # labels' worth of usual noise that each contributor starts with
# Degrees of freedom of the noise. A far rating is mostly an opinion, and a far point a mistake.
RATING_TAIL, VECTOR_TAIL = 1000.0, 4.0
TOLERANCE = 0.25  # of the spread between labels: an answer this near the truth counts as right
COPIED_KAPPA = 0.5  # people who agree exactly this often are reading a number, not estimating it


class Fit(NamedTuple):
    truth: Floats  # a row for each item
    doubt: Floats  # its standard error, in units of the labels' spread
    errors: Floats  # a row for each vote, with its contributor's bias taken out
    bias: Floats  # a row for each contributor
    deviation: Floats  # for each contributor, in units of the spread
    spread: Floats


def values_of(votes: Votes) -> Floats:
    """A row for each label."""
    return np.array([as_json(label) or [float(label)] for label in votes.labels], float)


def annotator_model(votes: Votes) -> Verdict:
    values = values_of(votes)
    if _are_copied(votes):
        # Between two readings, the one of a more usual size is likelier.
        sizes = np.log10(np.abs(values).sum(axis=1) + 1e-9)
        verdict = many_classes.annotator_model(
            votes, -np.abs(sizes - np.median(sizes[votes.label])).clip(max=3) / 2
        )
        return verdict._replace(
            bias=None, favourite=None, mean_rating=_single(values[np.asarray(verdict.answer)])
        )

    with importing:
        from scipy.special import erf

    fitted = fit(votes, values)
    first = votes.label[votes.item_starts[:-1]]
    given = np.where(votes.gold >= 0, votes.gold, np.where(votes.is_unanimous, first, -1))
    answers = [
        votes.labels[label] if label >= 0 else _text(row)
        for label, row in zip(given.tolist(), fitted.truth.tolist(), strict=True)
    ]
    squares = ((fitted.errors / fitted.spread) ** 2).mean(axis=1)
    strongest = np.abs(fitted.bias).argmax(axis=1)
    return Verdict(
        answers,
        erf(TOLERANCE / np.sqrt(2) / fitted.doubt) ** values.shape[1],
        np.zeros(votes.n_items, dtype=bool),
        (squares <= (2 * np.median(fitted.deviation)) ** 2).astype(float),
        bias=fitted.bias[np.arange(votes.n_contributors), strongest],
        deviation=fitted.deviation * fitted.spread.mean(),
        mean_rating=_single(fitted.truth),
    )


def agree(votes: Votes) -> agreement.Agreement:
    """Numbers that are copied are equal or not: a slip would swamp any measure of distance."""
    return (
        agreement.nominal(votes)
        if _are_copied(votes)
        else agreement.interval(votes, values_of(votes))
    )


def _are_copied(votes: Votes) -> bool:
    return (agreement.nominal(votes).kappa or 0) > COPIED_KAPPA


def _single(rows: Floats) -> Floats | None:
    return rows[:, 0] if rows.shape[1] == 1 else None


def _text(row: list[float]) -> str:
    text = ",".join(map(number_text, row))
    return f"[{text}]" if len(row) > 1 else text


def fit(votes: Votes, values: Floats) -> Fit:
    """No answer lies outside its item's votes, slips aside."""
    given, is_gold = values[votes.label], votes.gold >= 0
    is_slip = np.any([_slips(votes, column) for column in given.T], axis=0)
    is_slip &= (votes.by_item(~is_slip) > 0)[votes.item]
    spread = given[~is_slip].std(axis=0)
    spread = np.where(spread > 0, spread, 1.0)
    given, known = given / spread, values[votes.gold] / spread
    n_dimensions = given.shape[1]
    tail = RATING_TAIL if n_dimensions == 1 else VECTOR_TAIL

    def sums(groups: Codes, weights: Floats, rows: Floats) -> Floats:
        return np.column_stack([np.bincount(groups, weights * column) for column in rows.T])

    sound = votes.weight * ~is_slip
    counts = sound * votes.only(~is_slip).has_check[votes.item]
    seen = np.bincount(votes.contributor, counts)
    bias, variance = np.zeros((votes.n_contributors, n_dimensions)), np.ones(votes.n_contributors)
    precision = sound
    for _ in range(ITERATIONS):
        total = np.bincount(votes.item, precision)
        truth = sums(votes.item, precision, given - bias[votes.contributor]) / total[:, None]
        truth = np.where(is_gold[:, None], known, truth)
        errors = given - truth[votes.item]
        # A label pulls the truth toward itself, so its error looks smaller than it is.
        freedom = np.where(is_gold[votes.item], 1.0, 1 - precision / total[votes.item]).clip(
            min=0.05
        )
        squares = ((errors - bias[votes.contributor]) ** 2).mean(axis=1) / freedom
        usual = max(counts @ squares / counts.sum(), 1e-12) if counts.any() else 1.0
        tameness = (tail + n_dimensions) / (
            tail + n_dimensions * squares / np.minimum(variance, 4 * usual)[votes.contributor]
        )
        tame = np.bincount(votes.contributor, counts * tameness).astype(float)
        offsets = sums(votes.contributor, counts * tameness, errors)
        bias = offsets / (tame + _labels_borrowed(offsets, tame, usual))[:, None]
        variance = (
            np.bincount(votes.contributor, counts * tameness * squares) + BORROWED * usual
        ) / (seen + BORROWED)
        precision = sound * tameness / variance[votes.contributor]
        if (
            not is_gold.any()
        ):  # nothing else pins the truth down: the reliable are taken as unbiased
            bias -= precision @ bias[votes.contributor] / precision.sum()

    noise = 1 / np.bincount(votes.item, precision)
    starts = votes.item_starts[:-1]
    lowest = np.minimum.reduceat(np.where(is_slip[:, None], np.inf, given), starts)
    highest = np.maximum.reduceat(np.where(is_slip[:, None], -np.inf, given), starts)
    return Fit(
        np.where(is_gold[:, None], truth, truth.clip(lowest, highest)) * spread,
        np.sqrt(noise),
        (errors - bias[votes.contributor]) * spread,
        bias * spread,
        np.sqrt(variance),
        spread,
    )


def _labels_borrowed(offsets: Floats, counts: Floats, noise: float) -> float:
    """Unbiased labels for each contributor to start with: many, unless biases exceed chance."""
    is_seen = counts > 0
    squares = (offsets[is_seen] ** 2).mean(axis=1) / counts[is_seen]
    by_chance = noise * (is_seen.sum() + 2 * np.sqrt(2 * is_seen.sum()))
    between = (squares.sum() - by_chance) / max(counts.sum(), 1)
    return noise / between if between > 0 else np.inf


def _slips(votes: Votes, given: Floats) -> Flags:
    """Votes that are far beyond any usual disagreement, by distance or by a factor."""
    ordered = given[np.lexsort((given, votes.item))]
    starts, sizes = votes.item_starts[:-1], np.diff(votes.item_starts)
    low, high = ordered[starts + (sizes - 1) // 2], ordered[starts + sizes // 2]
    centre = np.median(given)
    middle = np.where(np.abs(low - centre) <= np.abs(high - centre), low, high)[votes.item]
    distance = np.abs(given - middle)
    differs = distance > 0
    if not differs.any():
        return np.zeros(len(given), bool)
    is_slip = distance > 10 * np.median(distance[differs])
    if given.min() > 0:
        factor = np.abs(np.log(given / middle))
        is_slip |= factor > max(np.log(6), 8 * np.median(factor[differs]))
    return np.asarray(is_slip)
