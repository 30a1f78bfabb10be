"""Local time around a cutoff, and the steps in which its future is simulated."""

from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers

PAST_HOURS = 2016  # the most that is read of a job's series
FUTURE_HOURS = 385 * 24  # so far, work follows the week and the calendar
THURSDAY = 3  # the weekday of day 0

# Steps lengthen with distance: hours, days from a local midnight, then weeks from a Monday.
HOURLY_STEPS = 48
NEAR_STEPS = HOURLY_STEPS + 14
_WEEKS = np.cumsum([0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 15, 32, 64, 128, 256])
N_STEPS = NEAR_STEPS + len(_WEEKS)

N_DAYS, N_WEEKS = 14, 8  # in the tables of totals
_BLOCK = 8192  # hours whose offsets are looked up together


class Timeline(NamedTuple):
    """Local hours count from 1970 on the wall clock, so `// 24` is the local day."""

    past: Integers  # the local hour of each UTC hour, up to and including the open one
    future: Integers  # the same, from the cutoff's hour on
    edges: Floats  # of the steps, in hours since the start of the cutoff's hour


def timeline(zone: str, seen_until: float, cutoff: float) -> Timeline:
    open_hour, first_hour = int(seen_until // 3600), int(cutoff // 3600)
    future, edges = _future(zone, first_hour)
    return Timeline(
        _local_hours(zone, open_hour - PAST_HOURS, open_hour + 1),
        future,
        np.concatenate([[cutoff / 3600 - first_hour], edges]),
    )


@lru_cache(maxsize=512)
def _future(zone: str, first_hour: int) -> tuple[Integers, Floats]:
    future = _local_hours(zone, first_hour, first_hour + FUTURE_HOURS)
    days = future[HOURLY_STEPS] // 24 + np.arange(1, 1 + NEAR_STEPS - HOURLY_STEPS)
    mondays = days[-1] + 7 - (days[-1] + THURSDAY) % 7 + 7 * _WEEKS
    midnights = 24 * np.concatenate([days, mondays])
    edges = np.where(
        midnights <= future[-1], np.searchsorted(future, midnights), midnights - future[0]
    )
    return future, np.concatenate([np.arange(1.0, HOURLY_STEPS + 1), edges])


def _local_hours(zone: str, start: int, end: int) -> Integers:
    return _stretch(zone, start // _BLOCK)[start % _BLOCK :][: end - start]


@lru_cache(maxsize=64)
def _stretch(zone: str, block: int) -> Integers:
    """Long enough for any past or future that starts in the block."""
    return np.concatenate([_block(zone, block + later) for later in range(3)])


@lru_cache(maxsize=64)
def _block(zone: str, block: int) -> Integers:
    """Where a zone is off by half an hour, an hour belongs to the local hour of its middle."""
    clock, hours = ZoneInfo(zone or "UTC"), np.arange(block * _BLOCK, (block + 1) * _BLOCK)
    epoch = datetime.fromtimestamp(1800, UTC)
    offsets = [
        (epoch + timedelta(hours=hour)).astimezone(clock).utcoffset() or timedelta()
        for hour in hours.tolist()
    ]
    return np.asarray(hours + [int(offset.total_seconds() + 1800) // 3600 for offset in offsets])


@lru_cache(maxsize=8)
def periods(zone: str, moment: float) -> tuple[Floats, Floats]:
    """The day of `moment` and those after it, then the weeks from its Monday.

    Returns each one's date in days since 1970 and its start in seconds. Each list ends on the
    period after its last.
    """
    clock = ZoneInfo(zone)
    today = datetime.fromtimestamp(moment, clock).date()
    monday = today - timedelta(today.weekday())
    dates = [today + timedelta(day) for day in range(N_DAYS + 1)]
    dates += [monday + timedelta(weeks=week) for week in range(N_WEEKS + 1)]
    starts = [datetime.combine(day, time(), clock).timestamp() for day in dates]
    return np.array(dates, "datetime64[D]").astype(float), np.array(starts)
