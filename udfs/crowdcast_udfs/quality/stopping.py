"""Replay a job as if labels had been bought only for the items still in doubt."""

import numpy as np

from crowdcast_udfs.quality.categories import annotator_model
from crowdcast_udfs.quality.votes import Codes, arrange

FIRST_ROUNDS = 2  # every item gets these
MAX_ROUNDS = 40


def replay(
    item: Codes, contributor: Codes, label: Codes, turn: Codes, n_labels: int, confidence: float
) -> tuple[Codes, Codes]:
    """Each item's answer and how many labels it used. `turn` counts an item's labels from 1."""
    n_items = int(item.max()) + 1
    bought, no_gold = np.full(n_items, FIRST_ROUNDS), np.full(n_items, -1)
    available = np.bincount(item)
    if confidence > 1:
        bought = available
    for _ in range(MAX_ROUNDS):
        seen = turn <= bought[item]
        verdict = annotator_model(
            arrange(item[seen], contributor[seen], label[seen], n_labels), no_gold
        )
        used = np.minimum(bought, available)
        in_doubt = (verdict.confidence < confidence) & (bought < available)
        if not in_doubt.any():
            break
        bought = bought + in_doubt
    return verdict.answer.astype(np.int64), used
