"""The SQL function that lays a sparse series out evenly, which is far quicker than a join."""

import numpy as np
import pyarrow as pa

from crowdcast_udfs.sql import arrow


def crowdcast_fill(ages: pa.Array, amounts: pa.Array, n: pa.Array, fill: pa.Array) -> pa.Array:
    """The latest `n` periods, where an age of 0 is the last. Unless filled, a gap is null."""
    series = []
    rows = zip(
        arrow.read_lists(ages),
        arrow.read_lists(amounts),
        n.to_pylist(),
        fill.to_pylist(),
        strict=True,
    )
    for age, amount, length, method in rows:
        y = np.full(length, 0.0 if method == "zero" else np.nan)
        kept = (age < length) & np.isfinite(amount)
        y[length - 1 - age[kept].astype(int)] = amount[kept]
        if method == "previous":
            y = y[np.maximum.accumulate(np.where(np.isnan(y), 0, np.arange(length)))]
        series.append(y)
    return arrow.lists(list(map(len, series)), arrow.finite(np.concatenate([np.zeros(0), *series])))
