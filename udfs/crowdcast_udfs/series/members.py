"""The models that `auto` combines. Each gives its fit to every point, and then its forecasts."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.smoothing import PARAMETERS, PHI, smooth
from crowdcast_udfs.models.sarima import quick_sarima
from crowdcast_udfs.series.patterns import bridged, pattern
from crowdcast_udfs.series.transforms import Transform
from crowdcast_udfs.window import CannotFitError, Order, Window

NO_SEASON = np.zeros(1)
HOURS_A_WEEK = 168


class Member(NamedTuple):
    name: str
    path: Floats
    variances: Floats  # of its forecasts, over that of the first


class Standard(NamedTuple):
    """A series that starts near 0, and moves by about 1 a step."""

    values: Floats
    n_fitted: int
    origin: float
    unit: float
    slope: float
    drift: float  # its mean step
    certainty: float  # from 0 to 1, that the drift is more than chance

    def smoothed(
        self,
        name: str,
        horizon: int,
        seasons: tuple[Floats, Floats] = (NO_SEASON, NO_SEASON),
        **ranges: tuple[float, float],
    ) -> Member:
        bounds = np.zeros((len(PARAMETERS), 2))
        bounds[PHI] = 1
        for parameter, each in ranges.items():
            bounds[PARAMETERS.index(parameter)] = each
        first, second = seasons
        _, path, variances = smooth(
            self.values, self.n_fitted, first / self.unit, second / self.unit, bounds, horizon
        )
        return Member(name, self.origin + self.unit * path, variances)


def standardise(values: Floats, n_fitted: int, seasonal: Floats | float = 0.0) -> Standard:
    """Trends and the origin are those of the series without its `seasonal` part."""
    known = bridged((values - seasonal)[:n_fitted])
    steps, times = np.diff(known), np.arange(n_fitted) - (n_fitted - 1) / 2
    origin, unit = float(known[:3].mean()), float(np.abs(steps).mean()) + 1e-9
    drift, slope = (
        (known[-1] - known[0]) / len(steps) / unit,
        times @ known / (times @ times) / unit,
    )
    signal = drift**2 * len(steps)
    certainty = signal / (signal + 2 * steps.var() / unit**2 + 1e-12)
    return Standard(
        (values - origin) / unit, n_fitted, origin, unit, float(slope), drift, certainty
    )


def _fixed(value: float) -> tuple[float, float]:
    return value, value


def of_few_cycles(
    z: Floats, n: int, horizon: int, season: int, transform: Transform
) -> tuple[list[Member], list[int]]:
    """Where trend matters most: Theta (Assimakopoulos and Nikolopoulos 2000) and its kin, on the adjusted series."""
    cycle = pattern(z[:n], season)
    seasonal = np.resize(cycle, len(z) + horizon)
    plain = standardise(transform.undo(z - seasonal[: len(z)]), n)
    start = bridged(plain.values[:n])[:10]
    first_trend = ((start[-1] - start[0]) / (len(start) - 1) + plain.slope) / 2
    trends = {
        "theta": plain.slope * max(0.5, plain.certainty**6),
        "drift": (plain.drift + plain.slope) / 2 * plain.certainty**0.5,
    }
    members = [
        plain.smoothed(name, horizon, alpha=(0.1, 1), level=(-3, 3), trend=_fixed(trend))
        for name, trend in trends.items()
    ]
    damping = 0.85 + 0.13 * plain.certainty**8
    members.append(
        plain.smoothed(
            "damped",
            horizon,
            alpha=(0.05, 1),
            beta=(0.02, 0.3),
            phi=(damping, max(damping, 0.95)),
            level=(-3, 3),
            trend=_fixed(first_trend),
        )
    )
    lowest = 0.1 * np.nanmin(transform.undo(z[:n])) if transform.name == "log" else -np.inf
    members = [
        each._replace(path=transform.apply(each.path.clip(min=lowest)) + seasonal)
        for each in members
    ]

    is_strong = cycle.var() > 0.25 * np.nanvar(np.diff(z[:n] - seasonal[:n]))
    whole = standardise(z, n, seasonal[: len(z)])
    if is_strong and n >= 3 * season:
        first = pattern(z[: min(5 * season, n)], season), NO_SEASON
        members.append(
            whole.smoothed(
                "seasonal smoothing",
                horizon,
                first,
                alpha=(0.02, 0.95),
                beta=(0, 0.3),
                phi=(0.85, 0.98),
                gamma=(0.05, 0.8),
                level=(-2, 2),
                trend=_fixed(whole.slope),
            )
        )
    if is_strong and 4 * season <= n and season < 30:
        members += _arima(z, n, members[0], 0 * seasonal, season, Order(0, 1, 1, 0, 1, 1))
    else:
        line = whole.unit * whole.drift * whole.certainty * np.arange(len(seasonal))
        members += _arima(z, n, members[0], seasonal + line, 1, Order(1, 1, 1, 0, 0, 0))
    return members, [season] * bool(cycle.any())


def of_many_cycles(z: Floats, n: int, horizon: int, season: int) -> tuple[list[Member], list[int]]:
    """For days and hours: a level that holds, one that wanders, and a seasonal ARIMA."""
    length = len(z) + horizon
    cycle = pattern(z[:n], season, np.inf)
    week = pattern(z[:n] - np.resize(cycle, n), HOURS_A_WEEK, np.inf) if season == 24 else NO_SEASON
    weekly = np.resize(week, length)
    whole = standardise(z, n, (np.resize(cycle, length) + weekly)[: len(z)])
    shared = {
        "gamma": (0, 1.0 * cycle.any()),
        "second_gamma": (0, 0.5 * week.any()),
        "rho": (0, 0.99),
    }
    members = [
        whole.smoothed(
            "steady", horizon, (cycle, week), alpha=(0, 0.03), trend=_fixed(whole.slope), **shared
        ),
        whole.smoothed(
            "smoothing",
            horizon,
            (cycle, week),
            alpha=(0.01, 1),
            trend=_fixed(whole.slope * whole.certainty),
            **shared,
        ),
    ]
    if cycle.var() > 0.1 * whole.unit**2:
        members += _arima(z, n, members[0], weekly, season, Order(1, 0, 1, 0, 1, 1))
    return members, [len(each) for each in (cycle, week) if each.any()]


def _arima(
    z: Floats, n: int, stand_in: Member, explained: Floats, season: int, order: Order
) -> list[Member]:
    """Gaps take another member's fit, which knows nothing later."""
    filled = np.where(np.isnan(z), stand_in.path[: len(z)], z)
    window = Window(
        filled - explained[: len(z)], len(explained) - len(z), season, order=order, n_fitted=n
    )
    try:
        found = quick_sarima(window)
    except CannotFitError:
        return []
    start, margins = len(z) - len(found.fit.errors), found.upper - found.mean
    path = np.concatenate(
        [stand_in.path[:start], filled[start:] - found.fit.errors, found.mean + explained[len(z) :]]
    )
    return (
        [Member("arima", path, (margins / margins[0]) ** 2)]
        if np.isfinite(path.sum() + 1 / margins[0])
        else []
    )
