"""Transform a series, and take out its regressors, its calendar, its outliers and its year."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.series import transforms
from crowdcast_udfs.series.calendar import Calendar, Occasion
from crowdcast_udfs.series.patterns import by_slot, pattern, robust_deviation, running_median
from crowdcast_udfs.window import CannotFitError, Window

LEAD_OF_LOG = 6.0  # in log likelihood: growth and seasons mostly multiply
OUTLIER, LAST_OUTLIER = 5.0, 8.0  # deviations. The last point may as well be a new level.
DAYS_A_YEAR = 365
YEARLY_SEASONS = (1, 2, 4, 12, 13, 52)


class Prepared(NamedTuple):
    z: Floats  # with gaps, from the first known value on
    n_fitted: int
    effects: Floats  # also for the coming periods
    transform: transforms.Transform
    found: list[str]


def prepare(window: Window, calendar: Calendar) -> Prepared:
    """Everything is learnt from the fitted points alone."""
    (known,) = np.nonzero(~np.isnan(window.y[: window.n_fitted]))
    if len(known) < 3:
        raise CannotFitError("too_short")
    first, season = int(known[0]), window.season
    y, n = window.y[first:], (window.n_fitted or 0) - first
    columns = [
        *window.regressors,
        *[calendar.holidays_a_week] * (calendar.holidays_a_week is not None),
    ]
    regressors = np.array(columns).reshape(len(columns), len(window.y) + window.horizon)[:, first:]
    transform, effects = _transform_and_effects(y[:n], regressors, season)
    found = ["regressors" if window.regressors else "holidays"] * bool(effects.any())

    z = transform.apply(y)
    z = np.where(np.isfinite(z), z, np.nan) - effects[: len(y)]
    if calendar.occasions:
        departures = _departures(z[:n], season, 7 * calendar.periods_a_day)
        deviation = robust_deviation(departures) + 1e-9
        for occasion in calendar.occasions:
            effect = _effect(
                occasion._replace(keys=occasion.keys[first:]), departures, deviation, calendar
            )
            found += [occasion.name] * bool(effect.any() and occasion.name not in found)
            departures, z, effects = departures - effect[:n], z - effect[: len(y)], effects + effect
    z[:n][_outliers(z[:n], season)] = np.nan
    if season == 7 and n > DAYS_A_YEAR:
        by_day = pattern(z[:n] - np.resize(pattern(z[:n], season, np.inf), n), DAYS_A_YEAR)
        if by_day.any():
            yearly = np.resize(by_day, len(effects))
            z, effects, found = z - yearly[: len(y)], effects + yearly, [*found, "year"]
    return Prepared(z, n, effects, transform, found)


def _transform_and_effects(
    y: Floats, regressors: Floats, season: int
) -> tuple[transforms.Transform, Floats]:
    """Judged on changes from one season to the next, which a trend or a season does not disturb."""
    lag = season if len(y) >= 2 * season + len(regressors) else 1
    inputs = (regressors[:, lag : len(y)] - regressors[:, : len(y) - lag]).T
    is_known = ~np.isnan(y[lag:] + y[:-lag])
    best = np.inf, transforms.possible(np.nanmin(y))[-1], np.zeros(len(regressors))
    for transform in transforms.possible(np.nanmin(y)) if is_known.sum() > 1 else ():
        z = transform.apply(y)
        changes = (z[lag:] - z[:-lag])[is_known]
        slopes = _slopes(inputs[is_known], changes) if len(regressors) else best[2]
        changes = changes - inputs[is_known] @ slopes
        spread = np.abs(changes - np.sort(changes)[len(changes) // 2]).mean()
        both = transform.log_slope(y)
        cost = (
            len(changes) * np.log(spread + 1e-12) - (both[lag:] + both[:-lag])[is_known].sum() / 2
        )
        cost -= LEAD_OF_LOG * (transform is transforms.LOG)
        best = (cost, transform, slopes) if cost < best[0] else best
    return best[1], best[2] @ (regressors - regressors[:, : len(y)].mean(axis=1, keepdims=True))


def _slopes(inputs: Floats, changes: Floats) -> Floats:
    """Least squares with a drift, in which gross errors count for less and less."""
    sizes = np.abs(inputs).max(axis=0) + 1e-300
    design, weights = (
        np.column_stack([inputs / sizes, np.ones(len(changes))]),
        np.ones(len(changes)),
    )
    if len(changes) <= design.shape[1] + 1:
        return np.zeros(inputs.shape[1])
    for _ in range(4):
        slopes = np.linalg.lstsq(design * weights[:, None], changes * weights)[0]
        errors = changes - design @ slopes
        weights = 1 / np.hypot(1, errors / (3 * robust_deviation(errors) + 1e-12))
    return np.asarray(slopes[:-1] / sizes)


def _departures(z: Floats, season: int, reach: int) -> Floats:
    """From the usual value for that time and that place in the season."""
    if len(z) >= 3 * season > 3:
        z = z - by_slot(z - running_median(z, season // 2), season)
    return z - running_median(z, reach)


def _effect(occasion: Occasion, departures: Floats, deviation: float, calendar: Calendar) -> Floats:
    """Each key's median departure where it stands out. Of two middle values the smaller counts."""
    keys = occasion.keys[: len(departures)]
    is_seen = (keys >= 0) & ~np.isnan(departures)
    if not is_seen.any():
        return np.zeros(len(occasion.keys))
    keys, seen = keys[is_seen], departures[is_seen]
    counts = np.bincount(keys, minlength=occasion.keys.max() + 2)
    ordered, starts = np.append(seen[np.lexsort((seen, keys))], 0), np.cumsum(counts) - counts
    low, high = ordered[starts + (counts - 1).clip(min=0) // 2], ordered[starts + counts // 2]
    days = counts / calendar.periods_a_day
    least = np.maximum(low, 0) + np.minimum(high, 0)
    stands_out = np.abs(least) * np.sqrt(days) > occasion.threshold * deviation * np.where(
        days > 2, 1.25, 1
    )
    return np.asarray(
        np.where(stands_out & (days >= occasion.fewest), (low + high) / 2, 0)[occasion.keys]
    )


def _outliers(z: Floats, season: int) -> np.ndarray:
    """A season seen under three times cannot be told from them."""
    if len(z) < max(3 * min(season, 24), 10) or (season > 24 and len(z) < 3 * season):
        return np.zeros(len(z), bool)
    changes = z[season:] - z[:-season]
    slope = np.median(changes[~np.isnan(changes)]) / season if not np.isnan(changes).all() else 0.0
    departures = _departures(z - slope * np.arange(len(z)), season, 3)
    steps = robust_deviation(departures[1:] - departures[:-1]) / 2**0.5
    deviation = max(steps, robust_deviation(changes - slope * season) / season**0.5, 1e-9)
    is_outlier = np.abs(departures) > OUTLIER * deviation
    is_last = abs(departures[-1]) > LAST_OUTLIER * deviation and not is_outlier[-3:-1].any()
    is_outlier[-3:] &= np.abs(departures[-1]) < OUTLIER * deviation / 2
    is_outlier[-1] = is_last and season not in YEARLY_SEASONS
    return np.asarray(is_outlier)
