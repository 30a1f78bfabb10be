"""Additive, damped Holt-Winters with estimated initial states (Gomes 2019, section 4.3.1)."""

import math

import numpy as np

from crowdcast_udfs.kernels import holt_winters as kernel
from crowdcast_udfs.window import (
    CannotFitError,
    Forecast,
    Window,
    measure_fit,
    normal_forecast,
    root_mean_square,
)

MIN_POINTS = 10

# Candidates for alpha, beta, gamma and phi, from -1 (lowest) to 1 (highest). The sum of squares
# often has one minimum with a steady level and one with a moving level: a group for each.
STARTS = np.array(
    [
        [
            [-0.9, -0.9, -0.9, -0.9, -0.7, -0.7, -0.55, -0.55],
            [-0.6, -0.6, -0.6, -0.6, -0.6, 0.4, -0.6, 0.4],
            [-0.8] * 8,
            [-0.7, -0.2, 0.2, 0.7, -0.5, 0.5, 0.5, -0.5],
        ],
        [
            [-0.3, -0.3, -0.1, -0.1, 0.2, 0.2, 0.6, 0.6],
            [-0.7, -0.2, -0.7, -0.2, -0.7, -0.2, -0.7, -0.2],
            [-0.7] * 8,
            [0.3, -0.6, -0.6, -0.6, 0.3, -0.6, -0.6, -0.6],
        ],
    ]
)


def holt_winters(window: Window) -> Forecast:
    y, season, n = window.y, window.season, len(window.y)
    if n < max(2 * season, MIN_POINTS):
        raise CannotFitError("too_short")
    centre = float((y / n).sum())
    scale = root_mean_square(y - centre)
    if scale == 0 or y.min() == y.max():
        raise CannotFitError("constant")

    standard = (y - centre) / scale
    smoothing, states = kernel.fit(standard, season, STARTS)
    predictions, variances = kernel.predict(standard, smoothing, states, window.horizon)
    errors = standard - predictions[:n]
    squares = max(float(errors @ errors), 1e-300)
    loglik = -n / 2 * (math.log(2 * math.pi * squares / n) + 1) - n * math.log(scale)
    n_estimated = season + 5 if season > 1 else 5
    # Fitted errors understate real ones by what the many initial states absorb.
    deviation = scale * np.sqrt(variances * (squares / max(n - n_estimated, 1)))

    seasonal_mean = float(states[:season].sum()) / season
    parameters = dict(zip(("alpha", "beta", "gamma", "phi"), smoothing.tolist(), strict=True))
    parameters["initial_level"] = centre + scale * seasonal_mean
    parameters["initial_trend"] = scale * float(states[season])
    seasonals = (scale * (states[:season] - seasonal_mean)).tolist()
    parameters |= {f"initial_season_{slot}": value for slot, value in enumerate(seasonals)}
    fit = measure_fit(scale * errors, parameters, loglik, n_estimated + 1)
    return normal_forecast(centre + scale * predictions[n:], deviation, window.level, fit)
