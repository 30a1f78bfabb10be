"""Seasonal ARIMA by exact maximum likelihood, alone or with regressors (Gomes 2019, 4.3.3).

The likelihood is that of the differenced series. There is no constant term.
"""

import math
from functools import cache

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels import arma
from crowdcast_udfs.window import (
    CannotFitError,
    Fit,
    Forecast,
    Order,
    Window,
    normal_forecast,
    root_mean_square,
)

# The first AR, first MA and second MA reflections to search from. Differenced counts tend to
# have an MA root near one, and further optima where AR and MA roots nearly cancel.
STARTS = ((0.0, 0.0, 0.0), (-0.3, -0.7, 0.0), (0.3, -0.1, -0.6), (0.0, 0.0, 0.5))


def sarima(window: Window) -> Forecast:
    return _regression_with_sarima_errors(window, ())


def quick_sarima(window: Window) -> Forecast:
    """From one start, which does for small orders."""
    return _regression_with_sarima_errors(window, (), n_starts=1)


def sarimax(window: Window) -> Forecast:
    if not window.regressors:
        raise CannotFitError("no_regressors")
    return _regression_with_sarima_errors(window, window.regressors)


def _regression_with_sarima_errors(
    window: Window, given: tuple[Floats, ...], n_starts: int = len(STARTS)
) -> Forecast:
    y, season, horizon = window.y, window.season, window.horizon
    order = window.order
    if season == 1:
        order = order._replace(seasonal_p=0, seasonal_d=0, seasonal_q=0)
    orders = (order.p, order.q, order.seasonal_p, order.seasonal_q, season)
    differencing = _differencing(order, season)
    n = len(y) - len(differencing) + 1
    n_estimated = sum(orders[:4]) + len(given) + 1
    n_fitted = n - len(y) + (window.n_fitted or len(y))
    if n_fitted < n_estimated + 10:
        raise CannotFitError("too_short")
    differenced = np.convolve(y, differencing, "valid")
    scale = root_mean_square(differenced[:n_fitted])
    known = y[: window.n_fitted]
    if scale <= 1e-13 * np.abs(known).max() or known.min() == known.max():
        raise CannotFitError("constant")
    differenced /= scale

    regressors, units = np.zeros((len(given), n + horizon)), np.ones(len(given))
    for index, values in enumerate(given):
        column = np.convolve(_extend(values, len(y) + horizon, season), differencing, "valid")
        if unit := root_mean_square(column[:n_fitted]):  # one that never moved explains nothing
            regressors[index], units[index] = column / unit, unit
    if given and not regressors.any():
        raise CannotFitError("no_regressors")

    coefficients = arma.fit(
        differenced[:n_fitted], regressors, orders, _starts(order, len(given))[:n_starts]
    )
    errors, variance, loglik, changes, variances = arma.predict(
        differenced, regressors, orders, coefficients, differencing, horizon
    )
    parameters = _named(coefficients, order, scale / units) | {"sigma2": variance * scale * scale}
    values = np.array(list(parameters.values()))
    fit = Fit(scale * errors, tuple(parameters), values, loglik - n * math.log(scale), n_estimated)
    mean = _integrate(y, scale * changes, differencing)
    return normal_forecast(mean, scale * np.sqrt(variances), window.level, fit)


@cache
def _differencing(order: Order, season: int) -> Floats:
    polynomial = np.ones(1)
    for lag in [1] * order.d + [season] * order.seasonal_d:
        polynomial = np.pad(polynomial, (0, lag)) - np.pad(polynomial, (lag, 0))
    return polynomial


def _integrate(y: Floats, changes: Floats, differencing: Floats) -> Floats:
    lags = len(differencing) - 1
    path = np.concatenate([y[len(y) - lags :], changes])
    weights = differencing[:0:-1].copy()
    for step in range(len(changes)):
        path[lags + step] -= weights @ path[step : step + lags]
    return path[lags:]


def _extend(values: Floats, length: int, season: int) -> Floats:
    """Past its known values a regressor repeats its last season."""
    return np.concatenate([values, np.resize(values[-season:], length)])[:length]


@cache
def _starts(order: Order, n_regressors: int) -> Floats:
    first_seasonal = order.p + order.q
    size = first_seasonal + order.seasonal_p + order.seasonal_q + n_regressors
    starts = np.zeros((len(STARTS), size))
    for start, (ar, *ma) in zip(starts, STARTS, strict=True):
        start[: min(order.p, 1)] = ar
        start[order.p : order.p + min(order.q, 2)] = ma[: order.q]
    if order.seasonal_d:  # seasonal differencing leaves a negative correlation at that lag
        starts[:, first_seasonal : first_seasonal + order.seasonal_p] = 0.2
    return np.unique(starts, axis=0) if size else starts[:1]


def _named(coefficients: Floats, order: Order, slope_units: Floats) -> dict[str, float]:
    """Textbook signs: AR terms stand on the right-hand side of the equation."""
    groups = {
        "ar": [-1.0] * order.p,
        "ma": [1.0] * order.q,
        "seasonal_ar": [-1.0] * order.seasonal_p,
        "seasonal_ma": [1.0] * order.seasonal_q,
        "regressor": slope_units.tolist(),
    }
    values = iter(coefficients.tolist())
    return {
        f"{group}_{number}": factor * next(values)
        for group, factors in groups.items()
        for number, factor in enumerate(factors, start=1)
    }
