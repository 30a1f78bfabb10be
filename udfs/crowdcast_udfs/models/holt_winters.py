"""Additive, damped Holt-Winters with estimated initial states (Gomes 2019, section 4.3.1)."""

import math
from functools import cache

import numpy as np

from crowdcast_udfs.kernels import holt_winters as kernel
from crowdcast_udfs.window import CannotFitError, Fit, Forecast, Window, normal_forecast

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
    if (window.n_fitted or n) < max(2 * season, MIN_POINTS):
        raise CannotFitError("too_short")
    values, errors, mean, deviations, rms = kernel.fit_and_forecast(
        y, window.n_fitted or n, season, window.horizon, STARTS
    )
    if rms <= 0:
        raise CannotFitError("constant")

    loglik = -n * (math.log(rms) + (math.log(2 * math.pi) + 1) / 2)
    n_estimated = season + 5 if season > 1 else 5
    fit = Fit(errors, _parameter_names(season), values, loglik, n_estimated + 1)
    # Fitted errors understate real ones by what the many initial states absorb.
    spread = rms * math.sqrt(n / max(n - n_estimated, 1))
    return normal_forecast(mean, spread * deviations, window.level, fit)


@cache
def _parameter_names(season: int) -> tuple[str, ...]:
    seasonals = (f"initial_season_{slot}" for slot in range(season))
    return ("alpha", "beta", "gamma", "phi", "initial_level", "initial_trend", *seasonals)
