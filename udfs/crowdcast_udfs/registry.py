"""The forecast models by name. To add one, write its function under `models/` and list it here."""

import math
import re
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import cast

from crowdcast_udfs.lazy import importing
from crowdcast_udfs.window import Model, Order


@dataclass(frozen=True)
class Entry:
    function: str  # imported on first use, so that the baselines never wait for numba
    fallback: str | None
    takes_order: bool = False
    threaded_from: float = math.inf  # points: enough time in a kernel to pay for a thread
    may_leave_range: bool = False  # so a forecast far from the series is no sign of an explosion
    takes_gaps: bool = False  # and finds outliers itself

    def load(self) -> Model:
        return _import_model(self.function)


MODELS = {
    "persistence": Entry("naive:persistence", fallback=None),
    "seasonal_naive": Entry("naive:seasonal_naive", fallback="persistence"),
    "holt_winters": Entry(
        "holt_winters:holt_winters", fallback="seasonal_naive", threaded_from=700
    ),
    "sarima": Entry("sarima:sarima", fallback="seasonal_naive", threaded_from=0, takes_order=True),
    "sarimax": Entry("sarima:sarimax", fallback="sarima", threaded_from=0, takes_order=True),
    "auto": Entry("auto:auto", fallback="seasonal_naive", may_leave_range=True, takes_gaps=True),
    "crowd": Entry("crowd:crowd", fallback="holt_winters", may_leave_range=True),
}

HIGHEST_ORDER = Order(24, 2, 24, 4, 2, 4)
_TRIPLE = r"\((\d+),(\d+),(\d+)\)"
_MODEL_NAME = re.compile(rf"(\w+)(?:{_TRIPLE}(?:{_TRIPLE})?)?")


@cache
def _import_model(function: str) -> Model:
    with importing:
        return cast(Model, resolve_name(f"crowdcast_udfs.models.{function}"))


@cache
def parse_model(text: str) -> tuple[str, Order]:
    """Split a name such as `sarima(1,1,1)(0,1,1)` into the model and its order."""
    match = _MODEL_NAME.fullmatch(text.lower().replace(" ", ""))
    if not match or match[1] not in MODELS or (match[2] and not MODELS[match[1]].takes_order):
        raise ValueError(
            f"Unknown model {text!r}. Choose from {', '.join(MODELS)}; "
            "sarima and sarimax may take an order, as in 'sarima(1,1,1)(0,1,1)'."
        )
    if not match[2]:
        return match[1], Order()
    terms = [int(term or 0) for term in match.groups()[1:]]
    if any(term > limit for term, limit in zip(terms, HIGHEST_ORDER, strict=True)):
        limit = "({},{},{})({},{},{})".format(*HIGHEST_ORDER)
        raise ValueError(f"The order of {text!r} is too high: the limit is {limit}.")
    return match[1], Order(*terms)
