"""A zero may be a closed day, an outage, the end of the series, or ordinary sparse demand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.series.calendar import Calendar

SPARSE = 0.25  # of the open periods
LARGE_COUNT = 10  # a smaller one is now and then zero by chance


class Zeros(NamedTuple):
    y: Floats  # without the zeros that say nothing of the level
    is_closed: NDArray[np.bool_]  # also for the coming periods
    is_intermittent: bool = False
    has_stopped: bool = False


def explain(y: Floats, n_fitted: int, horizon: int, season: int, calendar: Calendar) -> Zeros:
    past, is_closed = y[:n_fitted], np.zeros(len(y) + horizon, bool)
    if not (past == 0).any() or (past < 0).any():
        return Zeros(y, is_closed)
    sizes, y = past[past > 0], y.copy()
    begins, ends = np.flatnonzero(past > 0)[[0, -1]]
    is_seen = ~np.isnan(past) & (np.arange(n_fitted) >= begins) & (np.arange(n_fitted) <= ends)
    is_closed |= _always_zero(
        np.arange(len(is_closed)) % season, past, is_seen, 2 if season > 1 else np.inf
    )
    share = np.mean(past[is_seen & ~is_closed[:n_fitted]] == 0)
    if share >= SPARSE or len(sizes) < max(season, 3):
        return Zeros(y, np.zeros_like(is_closed), is_intermittent=True)

    small, usual = np.quantile(sizes, [0.05, 0.5])
    by_chance = small < 0.15 * usual or (small < LARGE_COUNT / 2 and not (sizes % 1).any())
    n_silent = np.count_nonzero((past == 0)[ends:] & ~is_closed[ends:n_fitted])
    if n_silent >= max(min(season, 24), 3) and share**n_silent < 1e-4:
        return Zeros(y, is_closed, has_stopped=True)
    y[:begins] = np.nan
    if not by_chance:
        for occasion in calendar.occasions:
            is_closed |= _always_zero(
                occasion.keys, past, is_seen & ~is_closed[:n_fitted], occasion.fewest
            )
        y[y == 0] = np.nan
    y[is_closed[: len(y)]] = np.nan
    return Zeros(y, is_closed)


def _always_zero(
    keys: Integers, past: Floats, is_seen: NDArray[np.bool_], fewest: float
) -> NDArray[np.bool_]:
    seen, size = keys[: len(past)][is_seen] + 1, keys.max() + 2
    n_open = np.bincount(seen, past[is_seen] > 0, size)
    return np.asarray(
        ((np.bincount(seen, minlength=size) >= fewest) & (n_open == 0))[keys + 1] & (keys >= 0)
    )
