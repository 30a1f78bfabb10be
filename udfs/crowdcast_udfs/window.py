"""What every forecast model takes and returns."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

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


@dataclass(frozen=True)
class Crowd:
    """What a task log adds to a bare series. The hourly arrays end at the cutoff."""

    tasks: Floats
    contributors: Floats = field(default_factory=_nothing)
    joiners: Floats = field(default_factory=_nothing)  # contributors in their first hour
    type_rhythm: Floats = field(default_factory=_nothing)  # this job type's activity by UTC hour
    clock_hour: int = 0  # of the cutoff, in UTC
    tasks_left: float | None = None
    unit: float = 1.0  # what one task adds to the metric


class Window(NamedTuple):
    """All that is known at one cutoff."""

    y: Floats
    horizon: int
    season: int
    level: float = 80.0
    # Each starts where `y` starts, and may run on past the cutoff.
    regressors: tuple[Floats, ...] = ()
    crowd: Crowd | None = None
    order: Order = Order()


class Fit(NamedTuple):
    """How well a model explains the past. A measure that does not apply is None."""

    errors: Floats = _nothing()  # one step ahead, for the latest points
    parameter_names: tuple[str, ...] = ()
    parameter_values: Floats = _nothing()
    loglik: float | None = None
    n_estimated: int = 0

    @property
    def sse(self) -> float | None:
        return float(self.errors @ self.errors) if len(self.errors) else None

    @property
    def mae(self) -> float | None:
        return float(np.abs(self.errors).sum()) / len(self.errors) if len(self.errors) else None

    @property
    def aic(self) -> float | None:
        return None if self.loglik is None else 2 * self.n_estimated - 2 * self.loglik

    @property
    def bic(self) -> float | None:
        if self.loglik is None:
            return None
        return self.n_estimated * math.log(len(self.errors)) - 2 * self.loglik


@dataclass(frozen=True)
class Total:
    """The uncertainty of the sum over the horizon."""

    lower: float
    upper: float
    percentiles: Floats


class Forecast(NamedTuple):
    mean: Floats
    typical: Floats
    lower: Floats
    upper: Floats
    fit: Fit = Fit()
    total: Total | None = None


Model = Callable[[Window], Forecast]


class CannotFitError(Exception):
    """The model does not suit this series. The argument becomes the row's `status`."""


def normal_forecast(mean: Floats, deviation: Floats, level: float, fit: Fit) -> Forecast:
    margin = NormalDist().inv_cdf(0.5 + level / 200) * deviation
    return Forecast(mean, mean, mean - margin, mean + margin, fit)


def root_mean_square(values: Floats) -> float:
    """Safe for values whose squares would overflow or vanish."""
    largest = float(np.abs(values).max(initial=0.0))
    if largest == 0:
        return 0.0
    scaled = values / largest
    return largest * math.sqrt(scaled @ scaled / len(values))
