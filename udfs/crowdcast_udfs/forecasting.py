"""Run models on windows, falling back until each forecast is finite and sane."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Ragged
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.parallel import map_rows
from crowdcast_udfs.registry import MODELS, parse_model
from crowdcast_udfs.window import CannotFitError, Fit, Forecast, Window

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


class Outcomes(NamedTuple):
    """Of many forecasts. Their steps are checked and clipped together, which spares each many numpy calls."""

    steps: Floats  # the mean, the typical value and the two bounds, of one forecast after another
    horizons: list[int]
    fits: list[Fit]
    fitted_models: list[str]
    statuses: list[str]


class _Attempt(NamedTuple):
    forecast: Forecast
    name: str
    status: str


def forecast(model: str, window: Window) -> Outcome:
    found = forecast_all([[model]], [window])
    mean, typical, lower, upper = found.steps
    result = Forecast(mean, typical, lower, upper, found.fits[0])
    return Outcome(result, found.fitted_models[0], found.statuses[0])


@np.errstate(all="ignore")
def forecast_all(models: Sequence[Sequence[str]], windows: Sequence[Window]) -> Outcomes:
    """Each window by each of its models. Bad arguments raise ValueError. No values in a series do."""
    for window in windows:
        _check_arguments(window)
    series = Ragged.of([window.y for window in windows])
    known = np.where(np.isfinite(series.values), series.values, np.nan)
    is_whole = [
        n_gaps == 0 and all(np.isfinite(each).all() for each in window.regressors)
        for n_gaps, window in zip(
            series.reduce(np.add, np.isnan(known)).tolist(), windows, strict=True
        )
    ]

    @np.errstate(all="ignore")
    def first_attempts(rows: range) -> list[_Attempt]:
        found = []
        for row in rows:
            window = windows[row]._replace(shared={}) if len(models[row]) > 1 else windows[row]
            for model in models[row]:
                found.append(_attempt(model, window, is_whole[row]))
        return found

    def is_heavy(rows: range) -> bool:
        return any(_is_heavy(model, windows[rows[0]]) for model in models[rows[0]])

    size = len(windows) // 64 + 1
    chunks = [range(len(windows))[start : start + size] for start in range(0, len(windows), size)]
    attempts = [each for found in map_rows(first_attempts, chunks, is_heavy) for each in found]

    rows = np.repeat(np.arange(len(windows)), [len(each) for each in models])
    asked = [model for each in models for model in each]
    horizons = [windows[row].horizon for row in rows.tolist()]
    low, high = series.reduce(np.fmin, known)[rows], series.reduce(np.fmax, known)[rows]
    reach = MAX_REACH * (high - low) * np.maximum(1, horizons / series.lengths[rows])
    while True:
        steps = joined_steps([each.forecast for each in attempts])
        wild = _wild(attempts, steps, horizons, low - reach, high + reach)
        if not wild:
            break
        for run in wild:
            window, whole = windows[rows[run]], is_whole[rows[run]]
            attempts[run] = _attempt(asked[run], window, whole, unstable=attempts[run])
    return Outcomes(
        _clipped(steps, np.repeat(np.where(low < 0, -LARGEST, 0.0), horizons)),
        horizons,
        [each.fit for each, _, _ in attempts],
        [f"{name}: {each.choice}" if each.choice else name for each, name, _ in attempts],
        [status for _, _, status in attempts],
    )


def joined_steps(forecasts: Sequence[Sequence[Any]]) -> Floats:
    return np.array([Ragged.joined([each[part] for each in forecasts]) for part in range(4)])


def _is_heavy(model: str, window: Window) -> bool:
    return len(window.y) >= max(MODELS[parse_model(model)[0]].threaded_from, 2 * window.season)


def _attempt(
    model: str, given: Window, is_whole: bool, unstable: _Attempt | None = None
) -> _Attempt:
    """By the first model that can fit: the one asked for, or else its fallbacks in turn."""
    name, order = parse_model(model)
    if order != given.order:
        given = given._replace(order=order)
    window, status = (given, "ok") if is_whole else _prepared(given)
    if len(window.y) == 0:
        zeros = np.zeros(window.horizon)
        return _Attempt(Forecast(zeros, zeros, zeros, zeros), "zero", "no_history")
    if unstable:
        name = MODELS[unstable.name].fallback or name
        status = "failed" if unstable.status == "failed" else "unstable"
    while fallback := MODELS[name].fallback:
        try:
            result = MODELS[name].load()(given if MODELS[name].takes_gaps else window)
            return _Attempt(result, name, status)
        except CannotFitError as reason:
            status = status if status == "failed" else str(reason)
        except Exception:
            log_failure(f"The model {name}")
            status = "failed"
        name = fallback
    return _Attempt(MODELS[name].load()(window), name, status)


def _check_arguments(window: Window) -> None:
    if not 1 <= window.horizon <= MAX_HORIZON:
        raise ValueError(f"The horizon must be from 1 to {MAX_HORIZON}, not {window.horizon}.")
    if not 1 <= window.season <= MAX_SEASON:
        raise ValueError(
            f"The season must be from 1 (none) to {MAX_SEASON} points, not {window.season}."
        )
    if not 1 <= window.level < 100:
        raise ValueError(
            f"The level is a percentage between 1 and 100, such as 80, not {window.level}."
        )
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


def _prepared(window: Window) -> tuple[Window, str]:
    y = fill_gaps(window.y)
    dropped = len(window.y) - len(y)
    status = "ok" if np.isfinite(window.y[dropped:]).all() else "gaps_filled"
    regressors = tuple(np.where(np.isfinite(x), x, 0.0)[dropped:] for x in window.regressors)
    return window._replace(y=y, regressors=regressors), status


def _wild(
    attempts: Sequence[_Attempt], steps: Floats, horizons: list[int], low: Floats, high: Floats
) -> list[int]:
    """The attempts that exploded, of those with a model to fall back on."""
    means = Ragged(steps[0], np.array(horizons, int))
    is_finite = means.reduce(np.add, ~np.isfinite(steps[3] - steps[2]) | np.isnan(steps[0])) == 0
    is_near = (low <= means.reduce(np.minimum)) & (means.reduce(np.maximum) <= high)
    return [
        run
        for run in np.flatnonzero(~(is_finite & is_near)).tolist()
        if (entry := MODELS.get(attempts[run].name))
        and entry.fallback
        and not (entry.may_leave_range and is_finite[run])
    ]


def _clipped(steps: Floats, floor: Floats) -> Floats:
    # fmax and fmin go first, as they also replace the NaN of a bound that overflowed.
    steps[2], steps[3] = np.fmax(steps[2], floor), np.fmin(steps[3], LARGEST)
    return np.maximum(steps, floor)
