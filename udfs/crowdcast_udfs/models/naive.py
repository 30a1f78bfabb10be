"""The baselines: repeat the last value, or the last season."""

import numpy as np

from crowdcast_udfs.window import (
    CannotFitError,
    Fit,
    Forecast,
    Window,
    normal_forecast,
    root_mean_square,
)


def persistence(window: Window) -> Forecast:
    return _repeat(window, 1)


def seasonal_naive(window: Window) -> Forecast:
    if len(window.y) < window.season:
        raise CannotFitError("too_short")
    return _repeat(window, window.season)


def _repeat(window: Window, period: int) -> Forecast:
    """A random walk at lag `period`: the variance grows with each whole period ahead."""
    y = window.y if len(window.y) else np.zeros(1)
    periods, slots = np.divmod(np.arange(window.horizon), period)
    errors = y[period:] - y[:-period]
    # With no error seen yet, the values' own size is the only scale there is.
    deviation = root_mean_square(errors if len(errors) else y) * np.sqrt(periods + 1)
    return normal_forecast(y[-period:][slots], deviation, window.level, Fit(errors))
