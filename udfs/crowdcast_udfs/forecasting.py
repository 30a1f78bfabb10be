"""Run a model on a window, falling back until the forecast is finite and sane."""

import math
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.registry import MODELS, parse_model
from crowdcast_udfs.window import CannotFitError, Forecast, Order, Window

MAX_HORIZON = 2_000
MAX_SEASON = 366
MAX_POINTS = 1_000_000
# A forecast this many times the series' range away from it is an explosion, not a trend.
MAX_REACH = 10.0
LARGEST = float(np.finfo(np.float64).max)


class Outcome(NamedTuple):
    forecast: Forecast
    fitted_model: str
    status: str


def forecast(model: str, window: Window) -> Outcome:
    """Bad arguments raise ValueError. No values in the series do."""
    name, order = parse_model(model)
    _check_arguments(window)
    given = window
    window, had_gaps = _prepared(window, order)
    if len(window.y) == 0:
        zeros = np.zeros(window.horizon)
        return Outcome(Forecast(zeros, zeros, zeros, zeros), "zero", "no_history")

    status = "gaps_filled" if had_gaps else "ok"
    low, high = _extremes(window.y)
    reach = MAX_REACH * (high - low) * max(1.0, window.horizon / len(window.y))
    with np.errstate(all="ignore"):
        while fallback := MODELS[name].fallback:
            try:
                result = MODELS[name].load()(given if MODELS[name].takes_gaps else window)
                _check_sanity(result, np.inf if MODELS[name].may_leave_range else reach, low, high)
                break
            except CannotFitError as reason:
                status = status if status == "failed" else str(reason)
            except Exception:
                log_failure(f"The model {name}")
                status = "failed"
            name = fallback
        else:
            result = MODELS[name].load()(window)
    result = _clip(result, 0.0 if low >= 0 else -LARGEST)
    return Outcome(result, f"{name}: {result.choice}" if result.choice else name, status)


def _check_arguments(window: Window) -> None:
    if not 1 <= window.horizon <= MAX_HORIZON:
        raise ValueError(f"The horizon must be from 1 to {MAX_HORIZON}, not {window.horizon}.")
    if not 1 <= window.season <= MAX_SEASON:
        raise ValueError(
            f"The season must be from 1 (none) to {MAX_SEASON} points, not {window.season}."
        )
    if not 0 < window.level < 100:
        raise ValueError(f"The level is a percentage between 0 and 100, not {window.level}.")
    if len(window.y) > MAX_POINTS:
        raise ValueError(
            f"A series has {len(window.y):,} points, and the limit is {MAX_POINTS:,}. "
            "Pass its latest part, or sum it to a coarser grain."
        )


def fill_gaps(y: Floats) -> Floats:
    """The series starts at its first known value; later gaps are bridged by a straight line."""
    known = np.flatnonzero(np.isfinite(y))
    if len(known) in (0, len(y)):
        return y[: len(known)]
    return 2 * np.interp(np.arange(known[0], len(y)), known, y[known] / 2)


def _prepared(window: Window, order: Order) -> tuple[Window, bool]:
    if not window.regressors and _is_finite(window.y):
        return window if order == window.order else window._replace(order=order), False
    y = fill_gaps(window.y)
    dropped = len(window.y) - len(y)
    had_gaps = not np.isfinite(window.y[dropped:]).all()
    regressors = tuple(np.where(np.isfinite(x), x, 0.0)[dropped:] for x in window.regressors)
    return window._replace(y=y, regressors=regressors, order=order), had_gaps


def _extremes(values: Floats) -> tuple[float, float]:
    """NaN if there is one. On short arrays, min() and max() take four times as long."""
    return values.item(values.argmin()), values.item(values.argmax())


def _is_finite(values: Floats) -> bool:
    return len(values) == 0 or all(map(math.isfinite, _extremes(values)))


def _check_sanity(result: Forecast, reach: float, low: float, high: float) -> None:
    lowest, highest = _extremes(result.mean)
    if not (
        low - reach <= lowest
        and highest <= high + reach
        and _is_finite(result.upper - result.lower)
    ):
        raise CannotFitError("unstable")


def _clip(result: Forecast, floor: float) -> Forecast:
    # fmax and fmin go first, as they also replace the NaN of a bound that overflowed.
    return Forecast(
        np.maximum(result.mean, floor),
        np.maximum(result.typical, floor),
        np.fmax(result.lower, floor),
        np.maximum(np.fmin(result.upper, LARGEST), floor),
        result.fit,
        result.choice,
    )
