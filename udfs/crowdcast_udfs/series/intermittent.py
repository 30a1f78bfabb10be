"""Demand that is often zero: a slowly moving rate, times the season's shares, with the past's own quantiles."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.series.members import standardise
from crowdcast_udfs.series.patterns import bridged, pattern
from crowdcast_udfs.window import Forecast, Window

LATEST_POINTS = 500
NEIGHBOURS = 40  # a period's bounds come from at least so many past ones with a like share


def intermittent(window: Window) -> tuple[Floats, Forecast]:
    y, n, horizon = window.y, window.n_fitted or len(window.y), window.horizon
    usual = float(np.nanmean(y[:n]))
    cycle = pattern(y[:n], window.season, np.inf) if n >= 4 * window.season else np.zeros(1)
    shares = np.resize((1 + cycle / usual).clip(min=0), len(y) + horizon)
    # Quiet periods say little of the rate.
    adjusted = np.where(shares[: len(y)] > 0.3, y / shares[: len(y)], np.nan)
    plain = standardise(adjusted, n)
    start = (bridged(adjusted[:n])[: max(n // 3, 10)].mean() - plain.origin) / plain.unit
    rate = plain.smoothed("", horizon, alpha=(0.02, 0.3), level=(start, start)).path.clip(min=0)
    fits, mean = np.split(rate * shares, [len(y)])

    (recent,) = np.nonzero(~np.isnan(y[:n]))
    recent = recent[-LATEST_POINTS:]
    tail, bounds = 0.5 - window.level / 200, np.zeros((3, horizon))
    for share in np.unique(shares[len(y) :]):
        distances = np.abs(shares[recent] - share)
        alike = y[recent[distances <= np.sort(distances)[:NEIGHBOURS][-1]]]
        is_there = shares[len(y) :] == share
        growth = (mean[is_there] / (alike.mean() + 1e-300)).clip(max=4) ** 0.5
        bounds[:, is_there] = np.quantile(alike, [tail, 0.5, 1 - tail])[:, None] * growth
    choice = "intermittent" + f" (season {window.season})" * bool(cycle.any())
    lower, typical, upper = bounds
    return fits, Forecast(
        mean, typical, np.minimum(lower, mean), np.maximum(upper, mean), choice=choice
    )
