"""Turn a question's list of labels, as SQL gathers it, into numbered votes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.quality.votes import Codes, Votes, sort_order
from crowdcast_udfs.sql import arrow

Columns = dict[str, pa.Array]


class Numbered(NamedTuple):
    codes: Codes
    names: pa.Array


class Gathered(NamedTuple):
    votes: Votes
    order: Codes  # of the rows that the votes came from
    items: pa.Array
    contributors: pa.Array
    labels: pa.Array


def number(texts: pa.Array) -> Numbered:
    """In the order of the text, so that numbers do not depend on the order of the rows."""
    encoded = texts.dictionary_encode()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order))
    return Numbered(ranks[encoded.indices.to_numpy()], encoded.dictionary.take(order))


def rows_of(column: pa.Array) -> Iterator[Columns]:
    """A list of structs in each row, as its columns."""
    for row in column:
        yield arrow.read_fields(
            row.values if row.is_valid else pa.array([], column.type.value_type)
        )


def as_lists(rows: list[pa.Array]) -> pa.Array:
    return arrow.lists(list(map(len, rows)), pa.concat_arrays(rows))


def gather(labels: Columns, gold: Columns | None = None, texts: Columns | None = None) -> Gathered:
    item, contributor = number(labels["item_id"]), number(labels["contributor_id"])
    n_votes, n_items = len(item.codes), len(item.names)

    def places(of: Columns) -> Codes:
        """An item that nobody labelled goes to one place past the last."""
        return np.asarray(pc.index_in(of["item_id"], item.names).fill_null(n_items).to_numpy())

    label = number(pa.concat_arrays([labels["label"], *([gold["label"]] if gold else [])]))
    known = np.full(n_items + 1, -1)
    if gold:
        known[places(gold)] = label.codes[n_votes:]
    known_texts = np.full(n_items + 1 if texts and len(texts["item_id"]) else 0, None)
    if texts and len(known_texts):
        known_texts[places(texts)] = texts["text_content"].to_pylist()
    order = sort_order(item.codes, contributor.codes, label.codes[:n_votes])
    votes = Votes(
        item.codes[order],
        contributor.codes[order],
        label.codes[order],
        arrow.read_numbers(labels["weight"])[order] if "weight" in labels else np.ones(n_votes),
        known[:-1],
        label.names.to_pylist(),
        len(contributor.names),
        known_texts[:-1].tolist(),
    )
    return Gathered(votes, order, item.names, contributor.names, label.names)
