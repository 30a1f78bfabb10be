"""Combine the members into one forecast, with bounds that follow the transform."""

from statistics import NormalDist

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.series.members import Member, of_few_cycles, of_many_cycles
from crowdcast_udfs.series.preparing import YEARLY_SEASONS, Prepared
from crowdcast_udfs.window import Forecast, Window

MANY_CYCLES = 6
LATEST_POINTS = 1500  # of those, or of twelve cycles if that is more, the members learn


def forecast(prepared: Prepared, window: Window) -> tuple[Floats, Forecast]:
    """The fit to each of the window's points, and the forecast."""
    z, n, effects, transform, found = prepared
    season, horizon = window.season, window.horizon
    skipped = max(n - max(LATEST_POINTS, 12 * season), 0)
    skipped += int(np.argmax(~np.isnan(z[skipped:n])))
    z, n, effects = z[skipped:], n - skipped, effects[skipped:]
    if season not in YEARLY_SEASONS and n >= MANY_CYCLES * season:
        members, seasons = of_many_cycles(z, n, horizon, season)
        weights = _weights_by_trial(members, z[:n], season)
    else:
        members, seasons = of_few_cycles(z, n, horizon, season, transform)
        weights = np.ones(len(members))
    weights /= weights.sum()

    paths = np.array([each.path for each in members])
    path = transform.apply(weights @ transform.undo(paths))
    errors = (z - path[: len(z)])[:n]
    n_estimated = 2 + min(season, n / 3) * bool(seasons) / 2
    recency = 0.5 ** (np.arange(n)[::-1] / max(5 * season, 20)) * ~np.isnan(errors)
    variance = np.nansum(recency * errors**2) / recency.sum() * n / max(n - n_estimated, 1)
    ahead = np.arange(1, horizon + 1)
    growth = (weights @ np.array([each.variances for each in members])) * (1 + ahead / n)
    deviation = np.sqrt(variance * growth + weights @ (paths[:, len(z) :] - path[len(z) :]) ** 2)
    margin = _student(window.level, recency.sum() ** 2 / (recency @ recency) - 1) * deviation

    centre = path + effects
    fits, typical = np.split(transform.undo(centre), [len(z)])
    # The typical value lies under the mean by as much as noise, undone, adds.
    noise = min(variance**0.5, 1.0)
    mean = sum(transform.undo(centre[len(z) :] + sign * noise) for sign in (-1, 1)) / 2
    lower, upper = (transform.undo(centre[len(z) :] + sign * margin) for sign in (-1, 1))
    parts = [each.name for each, weight in zip(members, weights, strict=True) if weight > 0.05]
    details = (
        [transform.name] * bool(transform.name) + [f"season {each}" for each in seasons] + found
    )
    choice = " + ".join(parts) + f" ({', '.join(details)})" * bool(details)
    unknown = np.full(len(window.y) - len(z), np.nan)
    return np.concatenate([unknown, fits]), Forecast(
        np.asarray(mean), typical, lower, upper, choice=choice
    )


def _weights_by_trial(members: list[Member], z: Floats, season: int) -> Floats:
    """By each member's error on the last two cycles, when fitted without them."""
    n = len(z) - 2 * season
    if np.isnan(z[n:]).all() or np.count_nonzero(~np.isnan(z[:n])) < 3:
        return np.ones(len(members))
    tried, _ = of_many_cycles(z[:n], n, 2 * season, season)
    errors = {each.name: np.nanmean(np.abs(each.path[n:] - z[n:])) + 1e-12 for each in tried}
    return np.array([errors.get(each.name, max(errors.values())) ** -2.0 for each in members])


def _student(level: float, freedom: float) -> float:
    """Student's quantile to second order (Fisher 1925), which spares SciPy's slow import."""
    z, freedom = NormalDist().inv_cdf(0.5 + level / 200), max(freedom, 2)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
