"""The model to use: hourly throughput from the crowd's recent state and the work left."""

from statistics import NormalDist

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.fitted import coefficients
from crowdcast_udfs.auto.throughput_features import NO_LIMIT, describe
from crowdcast_udfs.auto.throughput_network import QUANTILES, predict
from crowdcast_udfs.auto.totals import PERCENTILE_SCORES
from crowdcast_udfs.window import CannotFitError, Crowd, Forecast, Total, Window

FITTED_SCORES = np.array([NormalDist().inv_cdf(quantile) for quantile in QUANTILES])
LOWER_QUARTILE = list(QUANTILES).index(0.25)


def auto(window: Window) -> Forecast:
    crowd = window.crowd or _crowd_from_counts(window)
    situation = describe(crowd, np.arange(1.0, window.horizon + 1))
    prediction = predict(np, coefficients("throughput"), situation)
    unit = crowd.unit if situation.tasks_left >= 1 else 0.0
    mean = unit * prediction.mean
    typical = np.expm1(prediction.busy_chance * np.log1p(unit * prediction.busy_tasks))
    typical = np.minimum(typical, mean)
    ends = NormalDist().inv_cdf(0.5 + window.level / 200) * np.array([-1.0, 1.0])
    lower, upper = unit * _counts_at(ends, prediction.hour_quantiles, situation.tasks_left)
    scores = np.concatenate([ends, PERCENTILE_SCORES])
    # The quantiles and the mean are fitted apart. A mean under the lower quartile contradicts them.
    quantiles = np.sort(prediction.total_quantiles[-1])
    excess = quantiles[LOWER_QUARTILE] - np.log1p(prediction.mean.sum())
    quantiles[: LOWER_QUARTILE + 1] -= max(excess, 0.0)
    totals = unit * _counts_at(scores, quantiles, situation.tasks_left)
    total = float(mean.sum())
    return Forecast(
        mean,
        typical,
        np.minimum(lower, typical),
        np.maximum(upper, typical),
        total=Total(min(totals[0], total), max(totals[1], total), totals[2:]),
    )


def _crowd_from_counts(window: Window) -> Crowd:
    y = window.y
    if window.season != 24 or y.min() < 0 or y.max() > NO_LIMIT / 1e4 or (y % 1).any():
        raise CannotFitError("not_hourly_counts")
    if not y.any():
        raise CannotFitError("constant")
    return Crowd(y)


def _counts_at(scores: Floats, quantiles: Floats, tasks_left: float) -> Floats:
    """Whole tasks at the given normal scores: linear between the fitted quantiles, and beyond."""
    fitted = np.sort(quantiles, axis=-1)
    above = np.clip(np.searchsorted(FITTED_SCORES, scores), 1, len(FITTED_SCORES) - 1)
    share = (scores - FITTED_SCORES[above - 1]) / np.diff(FITTED_SCORES)[above - 1]
    logged = (1 - share) * fitted[..., above - 1] + share * fitted[..., above]
    return np.asarray(np.clip(np.round(np.expm1(logged.T)), 0.0, tasks_left))
