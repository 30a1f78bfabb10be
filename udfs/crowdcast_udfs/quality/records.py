"""Each contributor's record on one question, beside what others scored on the same items."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.quality.votes import Flags, Votes

PEERS_BORROWED = 1.0  # votes at the question's usual credit, among the others on each item


class Records(NamedTuple):
    n_checked: Floats
    n_right: Floats
    n_usual: Floats  # what their peers would have got right in their place


def records(votes: Votes, credit: Floats, size: Floats | None, is_checked: Flags) -> Records:
    """Where votes differ in `size`, a record is an F1 over all of them, and empty items do not count."""
    stake = np.where(is_checked, 1.0 if size is None else size, 0.0)
    counted = (stake > 0).astype(float)
    usual = (votes.weight * stake) @ credit / max(float(votes.weight @ stake), 1e-12)
    of_others, n_others = (
        votes.by_item(each)[votes.item] - votes.weight * each
        for each in (counted * credit, counted)
    )
    peers = (of_others + PEERS_BORROWED * usual) / (n_others + PEERS_BORROWED)
    n_checked = votes.by_contributor(counted)
    per_stake = n_checked / np.maximum(votes.by_contributor(stake), 1e-12)
    return Records(
        n_checked, *(per_stake * votes.by_contributor(stake * each) for each in (credit, peers))
    )
