"""Cut items into tokens, and tag each as each vote does.

Tag 0 is outside any span. A span of class k begins with tag 2k + 1 and goes on with 2k + 2.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.quality.marks import Mark
from crowdcast_udfs.quality.votes import Codes, Votes, ranges

# In scripts without spaces, each character is a token.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+|\S")


class Tagging(NamedTuple):
    n_tags: int
    has_text: bool
    item_starts: Codes
    # For each token:
    item: Codes
    start: Codes
    end: Codes
    word: Codes
    folded_word: Codes
    shape: Codes
    known: Codes  # its gold tag, or -1
    # For each token of each vote:
    vote: Codes
    token: Codes
    said: Codes

    def before(self, values: Codes) -> Codes:
        """Each token's neighbour's value, counted from 1; 0 at an item's start."""
        return np.where(np.diff(self.item, prepend=-1) > 0, 0, np.roll(values, 1) + 1)

    def after(self, values: Codes) -> Codes:
        return np.where(np.diff(self.item, append=-1) != 0, 0, np.roll(values, -1) + 1)


def tag(votes: Votes, marks: list[list[Mark]], names: list[str]) -> Tagging:
    begin_tags = {name: 2 * number + 1 for number, name in enumerate(names)}
    pieces: list[tuple[int, int]] = []
    words: list[str] = []
    said, known, lengths = [], [], []
    for item, (first, end) in enumerate(pairwise(votes.item_starts.tolist())):
        given, gold = votes.label[first:end].tolist(), int(votes.gold[item])
        labels = {*given, gold} - {-1}
        edges = {
            int(edge) for each in labels for mark in marks[each] for edge in mark.lows + mark.highs
        }
        cut, texts = _cut(votes.texts[item] if votes.texts else None, sorted(edges))
        starts, ends = zip(*cut, strict=True)
        tags = {label: np.zeros(len(cut), np.int64) for label in labels}
        for label in labels:
            for mark in marks[label]:
                low, high = bisect_right(ends, mark.lows[0]), bisect_left(starts, mark.highs[0])
                if low < high:
                    tags[label][low:high] = begin_tags[mark.label] + 1
                    tags[label][low] -= 1
        pieces += cut
        words += texts
        lengths.append(len(cut))
        said += [tags[label] for label in given]
        known.append(tags[gold] if gold >= 0 else np.full(len(cut), -1))

    sizes, item_starts = np.array(lengths), np.append(0, np.cumsum(lengths))
    word, distinct = numbered(words), list(dict.fromkeys(words))
    start, stop = np.array(pieces).T
    return Tagging(
        2 * len(names) + 1,
        len(distinct) > 1,
        item_starts,
        np.repeat(np.arange(votes.n_items), sizes),
        start,
        stop,
        word,
        numbered(map(str.casefold, distinct))[word],
        numbered(map(_shape, distinct))[word],
        np.concatenate(known),
        np.repeat(np.arange(len(votes.item)), sizes[votes.item]),
        ranges(item_starts[votes.item], sizes[votes.item]),
        np.concatenate(said),
    )


def numbered(values: Iterable[Hashable]) -> Codes:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


def combined(first: Codes, second: Codes) -> Codes:
    """A number for each pair of values that occurs."""
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


def _cut(text: str | None, edges: list[int]) -> tuple[list[tuple[int, int]], list[str]]:
    """Words, cut again wherever someone put an edge. With no text, the stretches between edges."""
    if not text or text.isspace() or (edges and not 0 <= edges[0] <= edges[-1] <= len(text)):
        stretches = list(pairwise([min([*edges, 0]) - 1, *edges, max([*edges, 0]) + 1]))
        return stretches, [""] * len(stretches)
    pieces: list[tuple[int, int]] = []
    for word in _TOKEN.finditer(text):
        start, end = word.span()
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        pieces += pairwise([start, *inner, end]) if inner else [(start, end)]
    return pieces, [text[start:end] for start, end in pieces]


def _shape(word: str) -> str:
    """Of its first and last characters: Xx for Paris, 00 for 1996."""
    return "".join(
        "X" if letter.isupper() else "x" if letter.isalpha() else "0" if letter.isdigit() else "."
        for letter in word[:1] + word[-1:]
    )
