"""From a table's rows to evenly spaced values: the grain, the periods that count, and the gaps."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats

HOUR, DAY = 3600, 86400
REGULAR = 0.8  # of the gaps between rows
MOST_STRAYS, STRAY_GAP = 3, 7  # periods at one end; and the fewest between them and the rest
PERIODS_COMPARED = 12


class Rows(NamedTuple):
    """Of each period that has a known value, in order. Times are in seconds."""

    period: Floats
    lead: Floats  # from its start to its first row
    tail: Floats  # from its last row to its end
    length: Floats


class Extent(NamedTuple):
    first: int
    last: int
    status: str | None = None  # why later rows are left out


def grain_of(samples: Sequence[Floats]) -> str:
    """From several series' distinct times. Irregular ones, such as single sales, are summed by day."""
    votes = Counter[str]()
    for seconds in map(np.unique, samples):
        gaps = np.diff(seconds)
        months = np.diff(
            (seconds + HOUR).astype("datetime64[s]").astype("datetime64[M]").astype(int)
        )
        days = np.round(gaps / DAY)
        # Monthly rows may fall on the first or the last working day.
        is_monthly = (months > 0) & (np.abs(gaps / DAY - 30.44 * months) < 4.5) | (
            np.abs(days - 30.44) < 3
        )
        months = np.round(days / 30.44)
        shares = {
            "year": is_monthly & (months % 12 == 0),
            "quarter": is_monthly & (months % 3 == 0),
            "month": is_monthly,
            "week": (days > 0) & (days % 7 == 0),
            "hour": (gaps < DAY - HOUR)
            & (gaps % 60 == 0)
            & (gaps <= HOUR)
            & (gaps == np.median(gaps) if len(gaps) else False),
        }
        grain = next(
            (name for name, fits in shares.items() if len(gaps) and fits.mean() >= REGULAR), "day"
        )
        is_on_the_hour = (
            len(gaps) and not (seconds % HOUR).any() and len(np.unique(seconds % DAY)) > 4
        )
        votes["hour" if grain == "day" and is_on_the_hour else grain] += len(gaps)
    return max(votes, key=votes.__getitem__) if votes.total() else "day"


def extent(rows: Rows) -> Extent:
    start, end, status = 0, len(rows.period), None
    gaps = np.diff(rows.period)
    if len(gaps) and gaps.max() > STRAY_GAP:
        start, n_late = _n_strays(gaps), _n_strays(gaps[::-1])
        end, status = end - n_late, "stray_date" if n_late else None
    if end - start > 2 and (rows.tail < rows.length).any():
        _, lead, tail, length = (column[start:end] for column in rows)
        if _is_partial(tail[::-1], length[::-1]):
            return Extent(
                int(rows.period[start + _is_partial(lead, length)]),
                int(rows.period[end - 1]) - 1,
                "partial_period",
            )
        start += _is_partial(lead, length)
    return Extent(int(rows.period[start]), int(rows.period[end - 1]), status)


def _n_strays(gaps: Floats) -> int:
    """At the start, before a gap that dwarfs those among the rest."""
    for n in range(min(MOST_STRAYS, (len(gaps) - 2) // 3), 0, -1):
        usual = np.sort(gaps[n:])[-1 - min(MOST_STRAYS, (len(gaps) - n) // 10)]
        if gaps[n - 1] > max(STRAY_GAP, 5 * usual):
            return n
    return 0


def _is_partial(uncovered: Floats, length: Floats) -> bool:
    """The first period's rows stop further from its edge than any of the next ones' do, and cover less."""
    others = slice(1, PERIODS_COMPARED + 1)
    return bool(
        uncovered[0] > uncovered[others].max() + 0.02 * length[0]
        and (length - uncovered)[0] < (length - uncovered)[others].max() - 0.02 * length[0]
    )


def spread_out(periods: Floats, values: Floats, first: int, length: int, missing: float) -> Floats:
    out = np.full(length, missing)
    is_inside = (periods >= first) & (periods < first + length)
    out[periods[is_inside].astype(int) - first] = values[is_inside]
    return out


def fill(periods: Floats, totals: Floats, first: int, length: int, method: str) -> Floats:
    """A period without rows is filled; one whose rows hold no value stays unknown."""
    y = spread_out(periods, totals, first, length, 0.0 if method == "zero" else np.nan)
    if method == "previous":
        y = y[np.maximum.accumulate(np.where(np.isnan(y), 0, np.arange(length)))]
    return y
