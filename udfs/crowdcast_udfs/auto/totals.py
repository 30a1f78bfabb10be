"""Bounds on the sum of several jobs' totals, from each job's percentiles."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.window import Forecast, Total

PERCENTILE_SCORES = np.array([NormalDist().inv_cdf(percent / 100) for percent in range(1, 100)])
CORRELATION = 0.5  # jobs that run together share a crowd, so their errors only partly cancel
SCENARIOS = 2000


def total_of_bounds(forecast: Forecast) -> Total:
    """A cautious total for a model that has none: as if every hour erred the same way."""
    lower, mean, upper = (
        float(each.sum()) for each in (forecast.lower, forecast.mean, forecast.upper)
    )
    return Total(lower, upper, np.interp(PERCENTILE_SCORES, [-1, 0, 1], [lower, mean, upper]))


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
