"""How the summary and the report write numbers and times, so that both say the same."""

from datetime import date, datetime, timedelta

DASH = "\N{EN DASH}"
NEVER = timedelta(days=9 * 365)  # a forecast's paths end after ten years
WITH_CLOCK = timedelta(days=14)  # further off, an hour would be false precision
CLOSE_RANGE = timedelta(days=2)


def number(value: float | None, decimals: int = 0) -> str:
    return DASH if value is None else f"{value:,.{decimals}f}"


def counted(count: float, thing: str, things: str = "") -> str:
    return f"{number(count)} {thing if round(count) == 1 else things or thing + 's'}"


def money(amount: float | None, currency: str | None) -> str:
    if amount is None:
        return DASH
    return f"{number(amount, 2 if 0 < abs(amount) < 100 else 0)} {currency or ''}".strip()


def percent(share: float | None) -> str:
    """Never rounds to all or nothing: a job at 99.7% is not done."""
    if share is None:
        return DASH
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{100 * share:,.0f}%"


def chance(probability: float | None) -> str:
    """Nothing that is yet to happen is certain."""
    return percent(None if probability is None else min(max(probability, 0.001), 0.999))


def on_time(probability: float | None, deadline: datetime | None, now: datetime) -> str:
    return "overdue" if probability == 0 and deadline and deadline <= now else chance(probability)


def day(when: date | None, now: date | None = None) -> str:
    """The year is left out where it is that of `now`."""
    if when is None:
        return DASH
    year = "" if now and when.year == now.year else f" {when.year}"
    return f"{when:%a} {when.day} {when:%b}{year}"


def moment(when: datetime | None, now: datetime | None = None) -> str:
    return DASH if when is None else f"{day(when, now)}, {when:%H:%M}"


def finish(when: datetime | None, now: datetime) -> str:
    if when and when - now > NEVER:
        return "never, as things stand"
    return moment(when, now) if when and when - now < WITH_CLOCK else day(when, now)


def finish_range(first: datetime, last: datetime | None, now: datetime) -> str:
    """Both ends have their years, or neither."""
    if last is None or last - now > NEVER:
        return "" if first - now > NEVER else f"{day(first, now)} to never"
    if first.date() == last.date():
        return f"{moment(first, now)} to {last:%H:%M}"
    same_year = now if first.year == last.year else None
    write = moment if last - first < CLOSE_RANGE else day
    return f"{write(first, same_year)} to {write(last, same_year)}"
