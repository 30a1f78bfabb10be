"""What each past value was expected to be, one step ahead."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.forecasting import fill_gaps, forecast
from crowdcast_udfs.window import Window, root_mean_square

GROSS_ERROR = 4.0  # deviations
MAX_REFITS = 5
FEWEST_ERRORS = 8


def expectations(y: Floats, model: str, season: int, level: float) -> dict[str, Any]:
    """A gross outlier is replaced and the model refitted, or it would taint the values after it."""
    cleaned = fill_gaps(y).copy()
    for refit in range(MAX_REFITS + 1):
        outcome = forecast(model, Window(cleaned, 1, season, level))
        errors = outcome.forecast.fit.errors
        if len(errors) < FEWEST_ERRORS:
            return {"fitted_model": outcome.fitted_model, "status": "too_short"}
        fitted = cleaned[-len(errors) :]
        expected = fitted - errors
        # The spread of the other errors, since an outlier inflates any that it is part of.
        usual = root_mean_square(np.sort(np.abs(errors))[: -max(len(errors) // 50, 2)])
        gross = np.abs(errors) > GROSS_ERROR * 1.15 * usual
        if refit == MAX_REFITS or not gross.any():
            break
        first = int(
            np.argmax(np.abs(errors) >= max(0.7 * np.abs(errors).max(), GROSS_ERROR * usual))
        )
        fitted[first] = expected[first]

    spread = root_mean_square(errors) * math.sqrt(
        len(errors) / max(len(errors) - outcome.forecast.fit.n_estimated, 1)
    )
    spread = max(spread, 1e-9 * np.abs(cleaned).max(), 1e-300)
    expected = np.concatenate([np.full(len(y) - len(errors), np.nan), expected])
    margin = NormalDist().inv_cdf(0.5 + level / 200) * spread
    return {
        "expected": expected,
        "lower_bound": expected - margin,
        "upper_bound": expected + margin,
        "anomaly_probability": np.array(
            [math.erf(score) for score in np.abs(y - expected) / spread / 2**0.5]
        ),
        "fitted_model": outcome.fitted_model,
        "status": outcome.status,
    }
