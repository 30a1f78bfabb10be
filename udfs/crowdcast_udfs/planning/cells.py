"""The stretches of time in which a pool is simulated: 48 hours, then local days for a year, then longer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.timeline import FUTURE_HOURS, HOURLY_STEPS, timeline


class Cells(NamedTuple):
    origin: float  # the start of the cutoff's hour
    edges: Floats  # in hours since then
    local_hours: Integers  # of each hour, as far as the calendar is followed

    @property
    def size(self) -> int:
        return len(self.edges) - 1

    def at(self, moment: float) -> int:
        """The cell that holds it. For a moment beyond all, or NaN, one past the last."""
        return max(int(np.searchsorted(self.edges, (moment - self.origin) / 3600, "right")) - 1, 0)

    def on(self, day: int) -> int:
        """The cell in which a local day starts."""
        hours = int(np.searchsorted(self.local_hours, 24 * day))
        if hours == FUTURE_HOURS:
            hours = 24 * day - self.local_hours[0]
        return self.at(self.origin + 3600.0 * hours)

    def days(self) -> Integers:
        """The local day on which each cell starts, or the last that the calendar is followed to."""
        first_hours = self.edges[:-1].astype(int).clip(max=FUTURE_HOURS - 1)
        return np.asarray(self.local_hours[first_hours] // 24)


@lru_cache(maxsize=8)
def cells_from(zone: str, cutoff: float) -> Cells:
    line = timeline(zone, cutoff, cutoff)
    midnights = np.flatnonzero(np.diff(line.future // 24)) + 1.0
    edges = np.union1d(line.edges, midnights[midnights > HOURLY_STEPS])
    return Cells(cutoff // 3600 * 3600, edges, line.future)
