"""What the date says of each period, past and coming."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.sql.holidays import public_holidays
from crowdcast_udfs.window import Dates, Window

NO_KEY = -1


class Occasion(NamedTuple):
    """Periods with one key may share an effect."""

    name: str
    keys: Integers
    fewest: int  # occurrences
    threshold: float  # in standard errors; the more keys, the more of them stand out by chance


class Calendar(NamedTuple):
    occasions: tuple[Occasion, ...] = ()
    holidays_a_week: Floats | None = None
    periods_a_day: int = 1


def calendar_of(window: Window, length: int) -> Calendar:
    return _calendar(window.dates, length) if window.dates else Calendar()


@lru_cache(maxsize=16)
def _calendar(dates: Dates, length: int) -> Calendar:
    hours = {"hour": 1, "day": 24, "week": 168}.get(dates.grain)
    if not hours or (hours != 24 and not dates.holidays):
        return Calendar()
    days = (dates.first + np.timedelta64(hours, "h") * np.arange(length)).astype("datetime64[D]")
    if dates.grain == "week":
        weeks = days[:, None] + np.arange(7)
        return Calendar(
            holidays_a_week=(_holidays(dates, weeks.ravel()) >= 0).reshape(-1, 7).sum(axis=1) * 1.0
        )

    occasions = []
    if dates.holidays:
        on, after, before = (_holidays(dates, days + offset) for offset in (0, -1, 1))
        occasions += [
            Occasion("holidays", np.where(on >= 0, 0, NO_KEY), 1, 1.5),
            Occasion("holidays", on, 1, 2.0),
            *(
                Occasion("holidays", np.where(on < 0, keys, NO_KEY), 1, 3.2)
                for keys in (after, before)
            ),
        ]
    if dates.grain == "day":
        months = days.astype("datetime64[M]")
        day_of_month = (days - months).astype(np.int64)
        occasions += [
            Occasion(
                "day of month",
                np.where((days + 1).astype(months.dtype) > months, 0, NO_KEY),
                2,
                3.5,
            ),
            Occasion("day of month", day_of_month, 2, 3.8),
            Occasion("dates", months.astype(np.int64) % 12 * 31 + day_of_month, 2, 4.5),
        ]
    return Calendar(tuple(occasions), periods_a_day=24 // hours)


def _holidays(dates: Dates, days: np.ndarray) -> Integers:
    first, last = (
        int(day.astype("datetime64[Y]").astype(int)) + 1970 for day in (days[0], days[-1])
    )
    listed = _listed(str(dates.holidays).upper(), first, last)
    return np.array([listed.get(day, NO_KEY) for day in days.astype(np.int64).tolist()])


@lru_cache(maxsize=16)
def _listed(region: str, first_year: int, last_year: int) -> dict[int, int]:
    numbers: dict[str, int] = {}
    return {
        int(np.datetime64(day).astype(int)): numbers.setdefault(name, len(numbers))
        for day, name in public_holidays(region, range(first_year, last_year + 1))
    }
