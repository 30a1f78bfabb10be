"""How the report writes numbers and times. A missing value is a dash."""

from datetime import datetime

DASH = "\N{EN DASH}"


def number(value: float | None, decimals: int = 0) -> str:
    return DASH if value is None else f"{value:,.{decimals}f}"


def percent(share: float | None) -> str:
    """Never rounds to all or nothing: a job at 99.7% is not done."""
    if share is None:
        return DASH
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def moment(time: datetime | None, now: datetime, with_clock: bool = True) -> str:
    if time is None:
        return DASH
    day = f"{time:%b} {time.day}"
    if time.year != now.year:
        return f"{day}, {time.year}"
    return f"{day}, {time:%H:%M}" if with_clock else day


FILTERS = {"number": number, "percent": percent, "moment": moment}
