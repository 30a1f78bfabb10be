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

# The first AR and MA reflections to search from. Differenced counts tend to have an MA root near
# one, and further optima where AR and MA roots nearly cancel.
STARTS = ((-0.3, -0.7), (0.0, 0.0))
# If regressors gain more, the optimum without them says little about the one with them.
STRONG_REGRESSORS = 10.0
AFRESH, NEARBY = 0.5, 0.25  # the first step of a search, and of one from near an optimum

Found = tuple[float, Floats]  # minus the log-likelihood, and where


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

    fitted = differenced[:n_fitted]
    shared = {} if window.shared is None else window.shared
    if (order, n_starts) not in shared:
        starts = _starts(order, 0)[:n_starts]
        shared[order, n_starts] = _best(fitted, regressors[:0], orders, starts)
    deviance, point = shared[order, n_starts]
    if given:
        point = np.concatenate([point, np.zeros(len(given))])
        nearby = arma.search(fitted, regressors, orders, point, NEARBY)
        if not deviance - nearby < STRONG_REGRESSORS:
            afresh, other = _best(fitted, regressors, orders, _starts(order, len(given)))
            point = point if nearby <= afresh else other

    lags = len(differencing) - 1
    path = np.concatenate([y[len(y) - lags :] / scale, np.zeros(horizon)])
    coefficients, errors, variance, loglik, variances = arma.predict(
        differenced, regressors, orders, point, differencing, path
    )
    names, signs = _parameters(order, len(given))
    values = np.append(coefficients * signs, variance * scale * scale)
    values[len(signs) - len(given) : -1] *= scale / units
    fit = Fit(scale * errors, names, values, loglik - n * math.log(scale), n_estimated)
    return normal_forecast(scale * path[lags:], scale * np.sqrt(variances), window.level, fit)


def _best(y: Floats, regressors: Floats, orders: arma.Orders, starts: Floats) -> Found:
    found = [(arma.search(y, regressors, orders, point, AFRESH), point) for point in starts.copy()]
    return min(found, key=lambda each: each[0])


@cache
def _differencing(order: Order, season: int) -> Floats:
    polynomial = np.ones(1)
    for lag in [1] * order.d + [season] * order.seasonal_d:
        polynomial = np.pad(polynomial, (0, lag)) - np.pad(polynomial, (lag, 0))
    return polynomial


def _extend(values: Floats, length: int, season: int) -> Floats:
    """Past its known values a regressor repeats its last season."""
    if len(values) >= length:
        return values[:length]
    return np.concatenate([values, np.resize(values[-season:], length)])[:length]


@cache
def _starts(order: Order, n_regressors: int) -> Floats:
    first_seasonal = order.p + order.q
    size = first_seasonal + order.seasonal_p + order.seasonal_q + n_regressors
    starts = np.zeros((len(STARTS), size))
    for start, (ar, ma) in zip(starts, STARTS, strict=True):
        start[: min(order.p, 1)] = ar
        start[order.p : order.p + min(order.q, 1)] = ma
    if order.seasonal_d:  # seasonal differencing leaves a negative correlation at that lag
        starts[:, first_seasonal : first_seasonal + order.seasonal_p] = 0.2
    return np.unique(starts, axis=0) if size else starts[:1]


@cache
def _parameters(order: Order, n_regressors: int) -> tuple[tuple[str, ...], Floats]:
    """Names, and textbook signs: AR terms stand on the right-hand side of the equation."""
    groups = {
        "ar": [-1.0] * order.p,
        "ma": [1.0] * order.q,
        "seasonal_ar": [-1.0] * order.seasonal_p,
        "seasonal_ma": [1.0] * order.seasonal_q,
        "regressor": [1.0] * n_regressors,
    }
    names = [f"{group}_{n + 1}" for group, signs in groups.items() for n in range(len(signs))]
    return (*names, "sigma2"), np.array([sign for signs in groups.values() for sign in signs])
