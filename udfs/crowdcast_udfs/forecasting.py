"""Run a model on a window, falling back until the forecast is finite and sane."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.registry import MODELS, parse_model
from crowdcast_udfs.window import CannotFitError, Forecast, Window

MAX_HORIZON = 2_000
MAX_SEASON = 366
MAX_POINTS = 1_000_000
# A forecast this many times the series' range away from it is an explosion, not a trend.
MAX_REACH = 10.0
LARGEST = float(np.finfo(np.float64).max)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    forecast: Forecast
    fitted_model: str
    status: str


def forecast(model: str, window: Window) -> Outcome:
    """Bad arguments raise ValueError. No values in the series do."""
    name, order = parse_model(model)
    _check_arguments(window)
    window, had_gaps = _fill_gaps(replace(window, order=order))
    if len(window.y) == 0 and not (window.crowd and MODELS[name].reads_crowd):
        zeros = np.zeros(window.horizon)
        return Outcome(Forecast(zeros, zeros, zeros, zeros), "zero", "no_history")

    status = "gaps_filled" if had_gaps else "ok"
    with np.errstate(all="ignore"):
        while fallback := MODELS[name].fallback:
            try:
                result = MODELS[name].load()(window)
                _check_sanity(result, None if MODELS[name].reads_crowd else window.y)
                break
            except CannotFitError as reason:
                status = str(reason)
            except Exception:
                logger.exception("%s failed on a series of %d points", name, len(window.y))
                status = "failed"
            name = fallback
        else:
            result = MODELS[name].load()(window)
    floor = 0.0 if window.y.min(initial=0.0) >= 0 else -LARGEST
    return Outcome(_clip(result, floor), name, status)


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


def _fill_gaps(window: Window) -> tuple[Window, bool]:
    """The series starts at its first known value; later gaps are bridged by a straight line."""
    regressors = tuple(np.where(np.isfinite(values), values, 0.0) for values in window.regressors)
    known = np.flatnonzero(np.isfinite(window.y))
    first = int(known[0]) if len(known) else len(window.y)
    y = window.y[first:]
    if had_gaps := len(known) < len(y):
        y = 2 * np.interp(np.arange(first, len(window.y)), known, window.y[known] / 2)
    return replace(window, y=y, regressors=tuple(x[first:] for x in regressors)), had_gaps


def _check_sanity(result: Forecast, y: Floats | None) -> None:
    if not np.isfinite(result.upper - result.lower + result.mean).all():
        raise CannotFitError("unstable")
    if y is not None:
        low, high = y.min(), y.max()
        reach = MAX_REACH * (high - low) * max(1.0, len(result.mean) / len(y))
        if result.mean.min() < low - reach or result.mean.max() > high + reach:
            raise CannotFitError("unstable")


def _clip(result: Forecast, floor: float) -> Forecast:
    # fmax and fmin go first, as they also replace the NaN of a bound that overflowed.
    return replace(
        result,
        mean=np.maximum(result.mean, floor),
        typical=np.maximum(result.typical, floor),
        lower=np.fmax(result.lower, floor),
        upper=np.maximum(np.fmin(result.upper, LARGEST), floor),
    )
