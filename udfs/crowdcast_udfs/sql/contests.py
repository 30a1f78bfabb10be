"""The SQL functions behind the contest marts."""

import numpy as np
import pyarrow as pa

from crowdcast_udfs import contests
from crowdcast_udfs.sql import arrow

SAMPLES_TYPE = """struct(
    sample_id bigint, cutoff double, known_at double, is_wanted boolean, submitted double, won double,
    features float[], tags varchar
)[]"""
CHANCES_TYPE = "struct(sample_id bigint, p_submits double, p_wins double, is_fitted boolean)[]"
COMPARISON_TYPE = "struct(statistic double, p_value double, effect double)"


def crowdcast_predict_participation(samples: pa.Array, model: pa.Array) -> pa.Array:
    """Samples may come in any order, and are taken in that of their ids."""
    results = []
    for row, name in zip(samples, model.to_pylist(), strict=True):
        columns = arrow.read_fields(row.values)
        order = np.argsort(columns["sample_id"].to_numpy())
        numbers = {
            key: arrow.read_numbers(columns[key])[order]
            for key in ("cutoff", "known_at", "submitted", "won")
        }
        is_wanted = columns["is_wanted"].to_numpy(zero_copy_only=False)[order]
        features = (
            columns["features"].flatten().to_numpy(zero_copy_only=False).reshape(len(order), -1)
        )
        tags = columns["tags"].take(order).to_pylist()
        submits, wins, is_fitted = contests.predict(
            name,
            contests.Samples(**numbers, is_wanted=is_wanted, features=features[order], tags=tags),
        )
        fields = {
            "sample_id": columns["sample_id"].take(order[is_wanted]),
            "p_submits": pa.array(submits),
            "p_wins": pa.array(wins),
            "is_fitted": pa.array(is_fitted),
        }
        results.append(arrow.struct(fields))
    return arrow.lists(list(map(len, results)), pa.concat_arrays(results))


def crowdcast_compare_groups(groups: pa.Array) -> pa.Array:
    rows = [contests.compare_groups(each) for each in arrow.read_nested_lists(groups)]
    return arrow.struct(
        {
            name: arrow.finite([row.get(name) for row in rows])
            for name in ("statistic", "p_value", "effect")
        }
    )
