"""Read the date part of times that are not in ISO form, deciding day or month first."""

import re
from collections.abc import Collection
from datetime import date, datetime

ORDERS = ("dmy", "mdy", "ymd")

_FILLER = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\b(of|at)\b|(?<=sep)t(?![a-z])"
)


def _parts(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[0-9]+", _FILLER.sub(" ", text.lower()))


def read_date(text: str, order: str) -> date | None:
    """`order` matters only where the text has neither a month's name nor a leading year."""
    parts = _parts(text)
    if len(parts) != 3:
        return None
    numbers = [part for part in parts if part.isdigit()]
    has_leading_year = bool(numbers) and len(numbers[0]) == 4
    if len(numbers) == 2:
        others = iter("yd" if has_leading_year else "dy")
        roles = [
            next(others) if part.isdigit() else "b" if len(part) == 3 else "B" for part in parts
        ]
    else:
        roles = list("ymd" if has_leading_year else order)
    if len(parts[roles.index("y")]) == 4:
        roles[roles.index("y")] = "Y"
    try:
        return datetime.strptime(" ".join(parts), " ".join(f"%{role}" for role in roles)).date()  # noqa: DTZ007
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
