"""The marts' `auto` on a bare series of hourly counts: no people, no target and no calendar."""

import numpy as np

from crowdcast_udfs.auto.outlook import outlooks
from crowdcast_udfs.auto.situation import Question, Record, Situation
from crowdcast_udfs.window import CannotFitError, Forecast, Window

MOST_AN_HOUR = 1e8


def crowd(window: Window) -> Forecast:
    y = np.ascontiguousarray(window.y)
    if window.season != 24 or y.min() < 0 or y.max() > MOST_AN_HOUR or (y % 1).any():
        raise CannotFitError("not_hourly_counts")
    if not y.any():
        raise CannotFitError("constant")
    # Any date will do, but the same one for every series, so that its clock is looked up once.
    record = Record(
        cutoff=0.0, seen_until=0.0, launch=-3600.0 * len(y), tasks_done=float(y.sum()), tasks=y
    )
    (outlook,) = outlooks([Situation(record)], [Question(window.horizon, window.level)])
    if outlook.has_failed:
        raise CannotFitError("failed")
    return Forecast(*outlook.tasks)
