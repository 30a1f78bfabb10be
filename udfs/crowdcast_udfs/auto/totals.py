"""Bounds on the sum of several jobs' totals, from each job's percentiles."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from crowdcast_udfs.arrays import Floats

PERCENTILE_SCORES = np.array([NormalDist().inv_cdf(percent / 100) for percent in range(1, 100)])
CORRELATION = 0.5  # jobs that run together share a crowd, so their errors only partly cancel
SCENARIOS = 2000


def sum_bounds(percentiles: Sequence[Floats], level: float) -> tuple[float, float]:
    """A seeded simulation with one common factor. Totals are too skewed for a normal formula."""
    rng = np.random.default_rng(0)
    common = CORRELATION**0.5 * rng.standard_normal(SCENARIOS)
    total = np.zeros(SCENARIOS)
    for job in percentiles:
        scores = common + (1 - CORRELATION) ** 0.5 * rng.standard_normal(SCENARIOS)
        total += np.interp(scores, PERCENTILE_SCORES, job)
    lower, upper = np.quantile(total, [0.5 - level / 200, 0.5 + level / 200])
    return float(lower), float(upper)
