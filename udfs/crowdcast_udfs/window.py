"""What every forecast model takes and returns."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats


class Order(NamedTuple):
    """SARIMA(p,d,q)(P,D,Q); the default is the thesis's."""

    p: int = 6
    d: int = 1
    q: int = 2
    seasonal_p: int = 2
    seasonal_d: int = 1
    seasonal_q: int = 0


def _nothing() -> Floats:
    return np.zeros(0)


class Dates(NamedTuple):
    first: np.datetime64  # the start of the first period
    grain: str
    holidays: str | None = None  # a country or region


class Window(NamedTuple):
    """All that is known at one cutoff."""

    y: Floats
    horizon: int
    season: int
    level: float = 80.0
    # Each starts where `y` starts, and may run on past the cutoff.
    regressors: tuple[Floats, ...] = ()
    order: Order = Order()
    dates: Dates | None = None
    n_fitted: int | None = (
        None  # to estimate from the first points only; errors are still given for all
    )
    shared: dict[Any, Any] | None = None  # what one model of this window leaves for the next


class Fit(NamedTuple):
    """How well a model explains the past. A measure that does not apply is None."""

    errors: Floats = _nothing()  # one step ahead, for the latest points
    parameter_names: tuple[str, ...] = ()
    parameter_values: Floats = _nothing()
    loglik: float | None = None
    n_estimated: int = 0
    fits: Floats = (
        _nothing()
    )  # from a model that takes gaps, where there is no error to tell them by

    @property
    def aic(self) -> float | None:
        return None if self.loglik is None else 2 * self.n_estimated - 2 * self.loglik

    @property
    def bic(self) -> float | None:
        if self.loglik is None:
            return None
        return self.n_estimated * math.log(len(self.errors)) - 2 * self.loglik


class Forecast(NamedTuple):
    mean: Floats
    typical: Floats
    lower: Floats
    upper: Floats
    fit: Fit = Fit()
    choice: str = ""  # of a model that chooses


Model = Callable[[Window], Forecast]


class CannotFitError(Exception):
    """The model does not suit this series. The argument becomes the row's `status`."""


@lru_cache
def _normal_score(level: float) -> float:
    return NormalDist().inv_cdf(0.5 + level / 200)


def normal_forecast(mean: Floats, deviation: Floats, level: float, fit: Fit) -> Forecast:
    margin = _normal_score(level) * deviation
    return Forecast(mean, mean, mean - margin, mean + margin, fit)


def root_mean_square(values: Floats) -> float:
    """Safe for values whose squares would overflow or vanish."""
    largest = float(np.abs(values).max(initial=0.0))
    if largest == 0:
        return 0.0
    scaled = values / largest
    return largest * math.sqrt(scaled @ scaled / len(values))
