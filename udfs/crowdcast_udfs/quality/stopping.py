"""Replay a question as if labels had been bought only for the items still in doubt."""

from collections.abc import Callable

import numpy as np

from crowdcast_udfs.quality.votes import Codes, Verdict, Votes

FIRST_ROUNDS = 2  # every item gets these
MAX_ROUNDS = 40


def replay(
    votes: Votes, turn: Codes, judge: Callable[[Votes], Verdict], confidence: float
) -> tuple[Verdict, Codes]:
    """With how many labels each item used. `turn` counts an item's labels from 1."""
    available = np.bincount(votes.item)
    bought = available if confidence > 1 else np.full(votes.n_items, FIRST_ROUNDS)
    for _ in range(MAX_ROUNDS):
        verdict = judge(votes.only(turn <= bought[votes.item]))
        used = np.minimum(bought, available)
        in_doubt = (verdict.confidence < confidence) & (bought < available)
        if not in_doubt.any():
            break
        bought = bought + in_doubt
    return verdict, used
