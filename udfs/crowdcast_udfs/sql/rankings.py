"""The SQL function that ranks the candidates of one question's comparisons."""

from typing import Any

import numpy as np
import pyarrow as pa

from crowdcast_udfs.lazy import importing
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.votes import Columns, as_lists, number, rows_of

COMPARISONS_TYPE = """struct(
    contributor_id varchar, left_id varchar, right_id varchar, label varchar, is_swapped boolean,
    weight double
)[]"""
RANKING_TYPE = """struct(
    candidates struct(
        candidate_id varchar, score double, score_lower double, score_upper double, unweighted_score double
    )[],
    contributors struct(
        contributor_id varchar, reliability double, left_bias double, n_checked double, n_right double
    )[]
)"""


def crowdcast_rank_candidates(comparisons: pa.Array) -> pa.Array:
    candidates, contributors = zip(*map(_rank, rows_of(comparisons)), strict=True)
    return arrow.struct(
        {"candidates": as_lists(list(candidates)), "contributors": as_lists(list(contributors))}
    )


def _rank(columns: Columns) -> tuple[pa.Array, pa.Array]:
    with importing:
        from crowdcast_udfs.quality.comparisons import LEFT_WINS, rank

    candidate = number(pa.concat_arrays([columns["left_id"], columns["right_id"]]))
    who = number(columns["contributor_id"])
    label = number(columns["label"])
    outcome = np.array([LEFT_WINS[name] for name in label.names.to_pylist()])[label.codes]
    # As each person saw the pair, for their bias to one side.
    is_swapped = columns["is_swapped"].to_numpy(zero_copy_only=False)
    sides = candidate.codes.reshape(2, -1)
    sides, outcome = (
        np.where(is_swapped, sides[::-1], sides),
        np.where(is_swapped, 1 - outcome, outcome),
    )
    given = (*sides, who.codes, outcome, arrow.read_numbers(columns["weight"]))
    order = np.lexsort(given)
    left, right, contributor, outcome, weight = (each[order] for each in given)
    found = rank(left, right, contributor, outcome, weight)

    # Scores add up to 1, and one beats another with the chance score / (score + other's score).
    total, decisive = np.exp(found.strength).sum(), weight * (outcome != 0.5)
    scores = {
        name: np.exp(found.strength + z * found.error) / total
        for name, z in (("score", 0), ("score_lower", -1.96), ("score_upper", 1.96))
    }
    scores["score_upper"] = scores["score_upper"].clip(max=1)
    scores["unweighted_score"] = np.exp(found.unweighted) / np.exp(found.unweighted).sum()
    records: dict[str, Any] = {
        "reliability": found.reliability,
        "left_bias": found.left_bias,
        "n_checked": np.bincount(contributor, decisive),
        "n_right": np.bincount(contributor, decisive * found.credit),
    }
    return (
        arrow.struct(
            {"candidate_id": candidate.names} | {k: arrow.finite(v) for k, v in scores.items()}
        ),
        arrow.struct(
            {"contributor_id": who.names} | {k: arrow.finite(v) for k, v in records.items()}
        ),
    )
