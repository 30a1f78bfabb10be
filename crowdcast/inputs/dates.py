"""Read the date part of times that are not in ISO form, deciding day or month first."""

import re
from collections.abc import Collection
from datetime import date

from dateutil.parser import parserinfo

ORDERS = ("dmy", "mdy", "ymd")

_MONTHS = {
    spelling.lower(): number
    for number, names in enumerate(parserinfo.MONTHS, start=1)
    for spelling in names
}
_FILLER = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\b(of|at)\b")


def _parts(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[0-9]+", _FILLER.sub(" ", text.lower()))


def read_date(text: str, order: str) -> date | None:
    """`order` matters only where the text has neither a month's name nor a leading year."""
    parts = _parts(text)
    names = [part for part in parts if part in _MONTHS]
    numbers = [part for part in parts if part.isdigit() and len(part) <= 4]
    if len(parts) != 3 or len(names) > 1 or len(names) + len(numbers) != 3:
        return None
    if names:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        month = str(_MONTHS[names[0]])
    else:
        by_role = dict(zip("ymd" if len(numbers[0]) == 4 else order, numbers, strict=True))
        year, month, day = by_role["y"], by_role["m"], by_role["d"]
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def possible_orders(texts: Collection[str]) -> set[str]:
    """The orders that can read these dates. If dates contradict each other, there are none."""
    readable = {order: {text for text in texts if read_date(text, order)} for order in ORDERS}
    any_order = readable["dmy"] | readable["mdy"]
    orders = {order for order in ("dmy", "mdy") if readable[order] == any_order}
    # In 24/03/01, 24/03/02, ... it is the last number that behaves like a day.
    short = [parts for parts in map(_parts, texts) if list(map(len, parts)) == [2, 2, 2]]
    if len({parts[2] for parts in short}) > max(len({parts[0] for parts in short}), 2):
        orders.add("ymd")
    return orders


def first_in_doubt(texts: Collection[str], orders: Collection[str]) -> str | None:
    """A date that these orders read differently."""
    return next(
        (text for text in sorted(texts) if len({read_date(text, order) for order in orders}) > 1),
        None,
    )
