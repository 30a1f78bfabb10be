"""What every forecast model takes and returns."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

from crowdcast_udfs.arrays import Floats


@dataclass(frozen=True)
class Order:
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


@dataclass(frozen=True)
class Window:
    """All that is known at one cutoff."""

    y: Floats
    horizon: int
    season: int
    level: float = 80.0
    # Each starts where `y` starts, and may run on past the cutoff.
    regressors: tuple[Floats, ...] = ()
    crowd: Crowd | None = None
    order: Order = Order()


@dataclass(frozen=True)
class Fit:
    """How well a model explains the past; a measure that does not apply is None."""

    sse: float | None = None
    mae: float | None = None
    loglik: float | None = None
    aic: float | None = None
    bic: float | None = None
    parameters: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Total:
    """The uncertainty of the sum over the horizon."""

    lower: float
    upper: float
    percentiles: Floats


@dataclass(frozen=True)
class Forecast:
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


def measure_fit(
    errors: Floats,
    parameters: Mapping[str, float],
    loglik: float | None = None,
    n_estimated: int = 0,
) -> Fit:
    n = len(errors)
    if n == 0:
        return Fit()
    sse, mae = float(errors @ errors), float(np.abs(errors).sum() / n)
    if loglik is None:
        return Fit(sse, mae, parameters=parameters)
    aic, bic = 2 * n_estimated - 2 * loglik, n_estimated * math.log(n) - 2 * loglik
    return Fit(sse, mae, loglik, aic, bic, parameters)


def root_mean_square(values: Floats) -> float:
    """Safe for values whose squares would overflow or vanish."""
    largest = float(np.abs(values).max(initial=0.0))
    if largest == 0:
        return 0.0
    scaled = values / largest
    return largest * math.sqrt(scaled @ scaled / len(values))
