"""The default for any series: take out what the calendar explains, then combine several cheap models."""

import numpy as np

from crowdcast_udfs.series import ensemble, zeros
from crowdcast_udfs.series.calendar import calendar_of
from crowdcast_udfs.series.intermittent import intermittent
from crowdcast_udfs.series.preparing import prepare
from crowdcast_udfs.window import CannotFitError, Fit, Forecast, Window

FEWEST_POINTS = 3


def auto(window: Window) -> Forecast:
    y = np.where(np.isfinite(window.y), window.y, np.nan)
    n_fitted = window.n_fitted or len(y)
    known = y[:n_fitted][~np.isnan(y[:n_fitted])]
    if len(known) < FEWEST_POINTS:
        raise CannotFitError("too_short")
    if known.min() == known.max():
        raise CannotFitError("constant")
    # A power of two changes no digit, and keeps squares within range.
    unit = np.ldexp(0.5, np.frexp(np.abs(known).max())[1])
    calendar = calendar_of(window, len(y) + window.horizon)
    found = zeros.explain(y, n_fitted, window.horizon, window.season, calendar)
    window = window._replace(y=found.y / unit, n_fitted=n_fitted)
    if found.has_stopped:
        nothing = np.zeros(window.horizon)
        return Forecast(
            nothing,
            nothing,
            nothing,
            nothing,
            Fit(np.nan_to_num(y), fits=np.zeros(len(y))),
            "stopped",
        )
    if found.is_intermittent:
        fits, result = intermittent(window)
    else:
        fits, result = ensemble.forecast(prepare(window, calendar), window)
    past, coming = np.split(unit * ~found.is_closed, [len(y)])
    mean, typical, lower, upper = coming * np.array(result[:4])
    fit = Fit(np.nan_to_num(y - past * fits), fits=past * fits)
    return Forecast(mean, typical, lower, upper, fit, result.choice)
