"""Tell a question's kind: by what the user or the export says, or else by the bulk of its cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality import agreement, reading
from crowdcast_udfs.quality.marks import read_marks
from crowdcast_udfs.quality.reading import Style
from crowdcast_udfs.quality.spelling import as_json, fold
from crowdcast_udfs.quality.votes import Codes, Flags, Votes

BULK = 0.8  # of the cells; the others are set aside
MOST_CLASSES = 50  # with more, and most of them rare, the labels are free text
LONGEST_SCALE = 7  # a longer one is averaged, unless the export calls it a rating or a choice
SEPARATORS = "|\n;,"
_COMMENT = re.compile(r"comment|feedback|remark|(^|[\W_])notes?($|[\W_])|suggestion|explain", re.I)
_TRANSCRIPT = re.compile(r"transcri", re.I)


class Question(NamedTuple):
    name: str
    is_alone: bool  # in its job
    given_type: str | None  # by the export
    stated_kind: str | None  # by the user
    has_sides: bool


def recognise(votes: Votes, question: Question) -> tuple[str, Style]:
    """`votes` has the cells as they were written."""
    stated = question.stated_kind
    if stated in ("categories", "free_text", "exact", "comments"):
        return str(stated), Style()
    if (
        not stated
        and not (question.is_alone or question.given_type)
        and _COMMENT.search(question.name)
    ):
        return "comments", Style()
    if question.has_sides and _is_bulk(votes, lambda text: reading.side(text, Style())):
        return "comparisons", Style()
    return (
        _as_marks(votes, question)
        or _as_lists(votes, question)
        or _as_numbers(votes, question)
        or (_as_words(votes, question), Style())
    )


def _counts(votes: Votes) -> Floats:
    return np.bincount(votes.label, minlength=votes.n_labels).astype(float)


def _share(votes: Votes, flags: Sequence[object] | Flags) -> float:
    return float(np.average(np.array(flags, bool), weights=_counts(votes)))


def _is_bulk(votes: Votes, read: Callable[[str], object]) -> bool:
    return _share(votes, [read(text) is not None for text in votes.labels]) >= BULK


def _relabelled(votes: Votes, keys: Sequence[str | None]) -> Votes:
    """Under these names, without the votes whose name is None."""
    names = sorted({key for key in keys if key is not None})
    numbers = {name: number for number, name in enumerate(names)}
    label = np.array([-1 if key is None else numbers[key] for key in keys])[votes.label]
    return votes._replace(label=label, labels=names).only(label >= 0)


def _as_marks(votes: Votes, question: Question) -> tuple[str, Style] | None:
    given = [read_marks(text) for text in votes.labels]
    shapes = Counter(len(marks[0].lows) for marks in given if marks)
    if not shapes or _share(votes, [marks is not None for marks in given]) < BULK:
        return None
    if shapes[2] > shapes[1]:
        return "boxes", Style(n_dimensions=2)
    if question.stated_kind in ("spans", "regions"):
        return str(question.stated_kind), Style(n_dimensions=1)
    has_fractions = [
        any(mark.lows[0] % 1 or mark.highs[0] % 1 for mark in each or []) for each in given
    ]
    is_timed = question.given_type == "regions" or _share(votes, has_fractions) > 1 - BULK
    return "regions" if is_timed else "spans", Style(n_dimensions=1)


def _as_lists(votes: Votes, question: Question) -> tuple[str, Style] | None:
    if question.stated_kind != "sets" and (n_dimensions := _vector_length(votes, question)):
        return "vectors", Style(n_dimensions=n_dimensions)
    listed = [as_json(text) is not None and reading.choices_in(text, None) for text in votes.labels]
    has_several = [isinstance(each, list) and len(each) != 1 for each in listed]
    # One list among plain cells is an odd cell, unless the export says that there is a choice.
    fewest = 0 if question.given_type == "choices" else 0.02
    are_lists = _share(votes, has_several) > fewest and _is_bulk(
        votes, lambda text: reading.choices_in(text, None)
    )
    separator = next((each for each in SEPARATORS if _separates(votes, each, question)), None)
    is_set = are_lists or separator or question.stated_kind == "sets"
    return ("sets", Style(separator)) if is_set else None


def _vector_length(votes: Votes, question: Question) -> int | None:
    """Measurements have fractions, or seldom recur. Ids are whole, and recur between people."""
    parts = [reading.vector(text, Style()) and as_json(text) for text in votes.labels]
    lengths = np.array([len(each or []) for each in parts])
    usual = int(np.bincount(lengths, _counts(votes)).argmax())
    if usual < 2 or _share(votes, lengths == usual) < BULK or question.given_type == "choices":
        return None
    has_fractions = [
        any(isinstance(part, float) and part % 1 for part in each or []) for each in parts
    ]
    if question.stated_kind == "vectors" or _share(votes, has_fractions) > 1 - BULK:
        return usual
    as_sets = _relabelled(
        votes, [text if each else None for text, each in zip(votes.labels, parts, strict=True)]
    )
    shared = agreement.by_likeness(
        as_sets, lambda text: set(map(str, as_json(text))), lambda a, b: len(a & b) / len(a | b)
    ).pairwise
    n_values = len({str(part) for each in parts for part in each or []})
    return usual if n_values > MOST_CLASSES and (shared or 0) < 0.35 else None


def _separates(votes: Votes, separator: str, question: Question) -> bool:
    """Choices also stand alone, or in another order. The parts of "Yes, often" do neither."""
    if not any(separator in text and text[0] not in "[{" for text in votes.labels):
        return False
    cells = [
        tuple(fold(part) for part in text.split(separator) if part.strip() and text[0] not in "[{")
        for text in votes.labels
    ]
    several = {cell for cell in cells if len(cell) > 1}
    alone = {cell[0] for cell in cells if len(cell) == 1}
    orders = Counter(frozenset(cell) for cell in several)
    is_set = [
        len(cell) > 1 and (set(cell) <= alone or orders[frozenset(cell)] > 1) for cell in cells
    ]
    share_several = _share(votes, [len(cell) > 1 for cell in cells])
    # No wording holds a bar, so there it is enough that the choices recur.
    parts = [part for cell in several for part in cell]
    is_plain = question.stated_kind == "sets" or (separator == "|" and len(set(parts)) < len(parts))
    return share_several > 0.02 and (is_plain or _share(votes, is_set) >= 0.6 * share_several)


def _as_numbers(votes: Votes, question: Question) -> tuple[str, Style] | None:
    read = [reading.number(text, Style()) for text in votes.labels]
    stated = question.stated_kind if question.stated_kind in ("ratings", "scale") else None
    if _share(votes, [each is not None for each in read]) < (0.5 if stated else BULK):
        return None
    numeric = _relabelled(votes, [each and each.key for each in read])
    values = np.array(numeric.labels, float)
    style = _fences(numeric, values)
    if style.lowest is not None and style.highest is not None:
        numeric = numeric.only(
            ((values >= style.lowest) & (values <= style.highest))[numeric.label]
        )
    counts = _counts(numeric)
    # A value that one cell in 500 holds does not make a scale longer.
    n_points = int((counts > counts.sum() / 500).sum())
    if stated or question.given_type == "number":
        return stated or "ratings", style
    if question.given_type == "rating":
        return "scale" if np.count_nonzero(counts) <= 11 else "ratings", style
    if _spelling_matters(votes):
        return None

    nearness, n_disputed = agreement.nearness(numeric, values)
    by_chance = 2.2 / np.sqrt(n_disputed + 1)
    longest = 11 if question.given_type == "choices" else LONGEST_SCALE
    if n_points <= longest and np.count_nonzero(counts) <= 2 * longest:
        return ("scale", style) if n_points >= 3 and nearness < min(0.8, 1 - by_chance) else None
    discord = 1 - (agreement.nominal(numeric).alpha or 0)
    is_near = n_disputed and (nearness < 0.5 or (nearness < 0.95 and discord > 0.6))
    # Codes recur, and where people differ on one, any other is as likely.
    has_fractions = _share(numeric, values % 1 != 0) > 1 - BULK
    are_amounts = has_fractions and np.count_nonzero(counts) > numeric.n_items / 2
    is_number = is_near or are_amounts or (has_fractions and discord > 0.5)
    return ("ratings", style) if is_number and question.given_type != "choices" else None


def _fences(votes: Votes, values: Floats) -> Style:
    """Around a bounded scale of whole numbers, if no item's votes agree on a value beyond them."""
    given = values[votes.label]
    low, high = (np.quantile(given, share, method="nearest") for share in (0.02, 0.98))
    if not 0 < high - low <= 200 or _share(votes, values % 1 == 0) < BULK:
        return Style()
    lowest, highest = float(2 * low - high), float(2 * high - low)
    is_beyond = (given < lowest) | (given > highest)
    is_doubted = votes.by_item(is_beyond) <= votes.by_item(1.0) / 2
    is_open = not is_doubted[votes.item[is_beyond]].all()
    return Style() if is_open and is_beyond.sum() > 1 else Style(None, lowest, highest)


def _as_words(votes: Votes, question: Question) -> str:
    if _spelling_matters(votes) or (_TRANSCRIPT.search(question.name) and not question.given_type):
        return "exact"
    folded = _relabelled(votes, [fold(text) for text in votes.labels])
    is_free = folded.n_labels > MOST_CLASSES and folded.n_labels > folded.n_items / 2
    if question.given_type or not (is_free or folded.n_labels > 0.9 * max(folded.n_items, 3)):
        return "categories"
    is_long = [
        (len(text.split()) >= 5 or len(text) >= 40) and text[0] not in "[{" for text in votes.labels
    ]
    is_prose = _share(votes, is_long) > 0.5
    if is_prose and not question.is_alone and (agreement.nominal(folded).pairwise or 0) < 0.05:
        return "comments"
    return (
        "exact"
        if is_prose
        else "free_text"
        if is_free or folded.n_labels > 2 * folded.n_items
        else "categories"
    )


def _spelling_matters(votes: Votes) -> bool:
    """Two spellings are two answers if the same people use both, and the item decides which."""
    _, key = np.unique(np.array([fold(text) for text in votes.labels], object), return_inverse=True)
    varied = votes.only((np.bincount(key) > 1)[key[votes.label]])
    if len(varied.item) < 6:
        return False
    said = key[varied.label]

    def sameness(groups: Codes) -> tuple[float, int]:
        """Of the pairs of votes in a group with one folded answer, the share with one spelling."""
        sizes = [
            np.unique(groups * votes.n_labels + codes, return_counts=True)[1]
            for codes in (varied.label, said)
        ]
        same, every = (int(each @ (each - 1)) // 2 for each in sizes)
        return same / max(every, 1), every

    by_chance, _ = sameness(np.zeros(len(said), np.int64))
    (by_item, n_item_pairs), (by_person, n_person_pairs) = map(
        sameness, (varied.item, varied.contributor)
    )
    halfway = (1 + by_chance) / 2
    if not n_person_pairs or by_person > halfway:
        return False
    are_codes = all(reading.number(votes.labels[each], Style()) for each in np.unique(varied.label))
    return n_item_pairs >= 3 and by_item > halfway if n_item_pairs else are_codes
