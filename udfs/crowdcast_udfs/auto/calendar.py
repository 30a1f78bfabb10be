"""How much of each day the calendar leaves for work."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.situation import EVERYONE, DaysOff
from crowdcast_udfs.kernels.compiler import kernel


@kernel
def open_shares(days_off: DaysOff, person: int, first_day: int, n_days: int) -> Floats:
    """Where rows overlap the lowest share holds, but a share of 1 lifts the rows wider than it."""
    shares = np.ones(n_days)
    # From wide to narrow; within each width, the lifts come first.
    for turn in range(8):
        wanted = EVERYONE if turn < 4 else person
        if turn == 4 and person == EVERYONE:
            break
        for row in range(len(days_off.share)):
            share = days_off.share[row]
            if (
                days_off.person[row] == wanted
                and days_off.names_the_job[row] == turn // 2 % 2
                and (share < 1) == (turn % 2 == 1)
            ):
                start = max(days_off.first_day[row] - first_day, 0)
                for day in range(start, min(days_off.last_day[row] + 1 - first_day, n_days)):
                    shares[day] = min(shares[day], share) if share < 1 else 1.0
    return shares
