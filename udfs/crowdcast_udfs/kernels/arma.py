"""Exact Gaussian likelihood and forecasts of a seasonal ARMA process with regressors.

The Schur algorithm yields the Cholesky factor of the covariance matrix a column at a time. Run on
the AR-filtered series, a column has `max(q, p - t)` entries at time t, so the long AR polynomial
of a seasonal model costs nothing after its first p steps.

Polynomials are stored from lag 0, with the signs of 1 + c1 B + c2 B^2 + ...
"""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import borrowing, helper, kernel
from crowdcast_udfs.kernels.lanes import WIDTH, Lanes, clear, lane_table, load, spread, store
from crowdcast_udfs.kernels.optimiser import Effort, fill_lanes, fold, minimise

Orders = tuple[int, int, int, int, int]  # p, q, seasonal p, seasonal q, season

MAX_PARTIAL_CORRELATION = 0.9995
MAX_VARIANCE = 1e9  # in innovation variances; past it the recursion has too few digits left
SMALL_GAIN, SMALL_PROMISE = 5e-3, 2e-3  # in log-likelihood
MAX_EVALUATIONS = 150


class Problem(NamedTuple):
    y: Floats
    regressors: Floats
    orders: Orders
    coefficients: Floats  # AR, MA, seasonal AR, seasonal MA, regression
    ar: Floats
    ma: Floats
    scratch: Floats
    ar_covariances: Floats
    forward: Floats
    backward: Floats
    innovations: Floats
    columns: Floats  # of the Cholesky factor, for each forecast step


@helper
def _problem(y: Floats, regressors: Floats, orders: Orders, horizon: int) -> Problem:
    p, q, seasonal_p, seasonal_q, season = orders
    ar_degree, ma_degree = p + seasonal_p * season, q + seasonal_q * season
    rows = max(ar_degree, ma_degree) + 2
    return Problem(
        y,
        regressors,
        orders,
        lane_table(p + q + seasonal_p + seasonal_q + len(regressors)),
        lane_table(ar_degree + 1),
        lane_table(ma_degree + 1),
        lane_table(rows),
        lane_table(rows + ma_degree),
        lane_table(rows),
        lane_table(rows),
        lane_table(len(y) + horizon + rows),
        np.zeros((horizon, rows)),
    )


@borrowing
def _step_up(coefficients: Floats, first: int, degree: int) -> None:
    """Levinson's step: the coefficient of lag `degree` is a reflection; update those below it."""
    reflection = load(coefficients, first + degree - 1)
    for lag in range(1, degree // 2 + 1):
        low_row, high_row = first + lag - 1, first + degree - lag - 1
        low, high = load(coefficients, low_row), load(coefficients, high_row)
        store(coefficients, low_row, low + reflection * high)
        store(coefficients, high_row, high + reflection * low)


@borrowing
def _lagged_sum(weights: Floats, n_lags: int, values: Floats, time: int) -> Lanes:
    """Four running sums, as a single one would wait for each addition."""
    a = b = c = d = spread(0.0)
    lag = n_lags
    while lag > 4:
        a += load(weights, lag - 1) * load(values, time - lag)
        b += load(weights, lag - 2) * load(values, time - lag + 1)
        c += load(weights, lag - 3) * load(values, time - lag + 2)
        d += load(weights, lag - 4) * load(values, time - lag + 3)
        lag -= 4
    total = (a + b) + (c + d)
    while lag > 0:
        total += load(weights, lag - 1) * load(values, time - lag)
        lag -= 1
    return total


@borrowing
def _constrain(points: Floats, problem: Problem) -> None:
    """Free numbers to stationary and invertible polynomials, through partial correlations."""
    first = 0
    for degree in problem.orders[:4]:
        for lag in range(1, degree + 1):
            row = first + lag - 1
            store(problem.coefficients, row, MAX_PARTIAL_CORRELATION * fold(load(points, row)))
            _step_up(problem.coefficients, first, lag)
        first += degree
    for row in range(first, len(points)):
        store(problem.coefficients, row, load(points, row))


@borrowing
def _multiply(product: Floats, plain: Floats, seasonal: Floats, season: int) -> None:
    clear(product)
    for block in range(len(seasonal) + 1):
        outer = load(seasonal, block - 1) if block else spread(1.0)
        for lag in range(len(plain) + 1):
            inner = load(plain, lag - 1) if lag else spread(1.0)
            row = block * season + lag
            store(product, row, load(product, row) + outer * inner)


@borrowing
def _ar_covariances(ar: Floats, scratch: Floats, covariances: Floats) -> None:
    """Autocovariances of the pure AR process: Levinson's recursion down, then up again."""
    degree = len(ar) - 1
    for lag in range(degree):
        store(scratch, lag, load(ar, lag + 1))
    variance = spread(1.0)
    for order in range(degree, 0, -1):
        reflection = load(scratch, order - 1)
        inflation = 1.0 / (1.0 - reflection * reflection)
        variance *= inflation
        for lag in range(1, order // 2 + 1):
            low, high = load(scratch, lag - 1), load(scratch, order - lag - 1)
            store(scratch, lag - 1, (low - reflection * high) * inflation)
            store(scratch, order - lag - 1, (high - reflection * low) * inflation)
    store(covariances, 0, variance)
    for order in range(1, len(covariances)):
        if order <= degree:
            _step_up(scratch, 0, order)
        total = _lagged_sum(scratch, min(order, degree), covariances, order)
        store(covariances, order, 0.0 - total)


@borrowing
def _start_generators(problem: Problem) -> None:
    """The process's autocovariances, with and without lag 0, times the AR polynomial."""
    ar, ma, covariances = problem.ar, problem.ma, problem.scratch
    forward, backward, ar_covariances = problem.forward, problem.backward, problem.ar_covariances
    _ar_covariances(ar, problem.scratch, ar_covariances)
    width = len(forward) - 1
    clear(covariances)
    for shift in range(len(ma)):
        weight = spread(0.0)
        for lag in range(len(ma) - shift):
            weight += load(ma, lag) * load(ma, lag + shift)
        weight *= 1.0 if shift else 0.5
        for lag in range(width):
            pair = load(ar_covariances, lag + shift) + load(ar_covariances, abs(lag - shift))
            store(covariances, lag, load(covariances, lag) + weight * pair)

    clear(backward)
    p, _, _, _, season = problem.orders
    for lag in range(min(len(ar), width)):
        if lag % season <= p:  # the other lags of a seasonal product are zero
            coefficient = load(ar, lag)
            for row in range(lag + 1, width):
                term = coefficient * load(covariances, row - lag)
                store(backward, row, load(backward, row) + term)
    for row in range(len(forward)):
        at_zero = load(ar, row) * load(covariances, 0) if row < len(ar) else spread(0.0)
        store(forward, row, load(backward, row) + at_zero)


@borrowing
def _apply_ar(series: Floats, n: int, factor: Floats, spacing: int) -> None:
    for time in range(n - 1, 0, -1):
        total = load(series, time)
        for lag in range(1, len(factor) + 1):
            if lag * spacing <= time:
                total += load(factor, lag - 1) * load(series, time - lag * spacing)
        store(series, time, total)


@borrowing
def _prepare(problem: Problem) -> None:
    """From the coefficients: both polynomials, the Schur generators and the AR-filtered series."""
    p, q, seasonal_p, seasonal_q, season = problem.orders
    coefficients, series, n = problem.coefficients, problem.innovations, len(problem.y)
    first_slope = p + q + seasonal_p + seasonal_q
    ar, seasonal_ar = coefficients[:p], coefficients[p + q : p + q + seasonal_p]
    ma, seasonal_ma = coefficients[p : p + q], coefficients[p + q + seasonal_p : first_slope]
    _multiply(problem.ar, ar, seasonal_ar, season)
    _multiply(problem.ma, ma, seasonal_ma, season)
    _start_generators(problem)

    y, regressors = problem.y, problem.regressors
    clear(series[n:])
    for time in range(n):
        value = spread(y[time])
        for index in range(len(regressors)):
            value -= load(coefficients, first_slope + index) * regressors[index, time]
        store(series, time, value)
    _apply_ar(series, n, ar, 1)
    _apply_ar(series, n, seasonal_ar, season)


@borrowing
def _innovate(problem: Problem, sums: Floats) -> None:
    """Turn the AR-filtered series into innovations, followed by minus its forecasts.

    `sums` receives the weighted sum of squares and the log determinant.
    """
    forward, backward, series = problem.forward, problem.backward, problem.innovations
    n, columns = len(problem.y), problem.columns
    ar_degree, ma_degree = len(problem.ar) - 1, len(problem.ma) - 1
    clear(sums)
    squares, determinant = spread(0.0), spread(1.0)
    variance = load(forward, 0)
    for time in range(n + len(columns)):
        width = max(ma_degree, ar_degree - time)
        precision = 1.0 / variance
        weighted = spread(0.0)
        if time < n:
            weighted = load(series, time) * precision
            squares += weighted * load(series, time)
            determinant *= variance
            if time % 16 == 15 or time == n - 1:  # logs are slow: take one only before overflow
                store(sums, 2, determinant)
                for lane in range(WIDTH):
                    if sums[2, lane] > 1e100 or time == n - 1:
                        sums[1, lane] += np.log(sums[2, lane])
                        sums[2, lane] = 1.0
                determinant = load(sums, 2)
        else:
            for lag in range(width + 1):
                columns[time - n, lag] = forward[lag, 0] / np.sqrt(forward[0, 0])

        leading = load(backward, 1)
        reflection = leading * precision
        variance -= reflection * leading
        store(forward, 0, variance)
        for lag in range(1, width + 1):
            ahead, behind = load(forward, lag), load(backward, lag + 1)
            store(series, time + lag, load(series, time + lag) - weighted * ahead)
            store(forward, lag, ahead - reflection * behind)
            store(backward, lag, behind - reflection * ahead)
        if width > ma_degree:  # zero in theory; rounding must not linger once the column shrinks
            store(backward, width, spread(0.0))
    store(sums, 0, squares)


@borrowing
def _deviance(points: Floats, state: tuple[Problem, Floats], values: Floats) -> None:
    """Minus the log-likelihood per observation, at the best variance and without constants."""
    problem, sums = state
    _constrain(points, problem)
    _prepare(problem)
    for lane in range(WIDTH):
        values[lane] = 0.0 if 0.0 < problem.forward[0, lane] < MAX_VARIANCE else np.inf
    _innovate(problem, sums)
    for lane in range(WIDTH):
        values[lane] += 0.5 * (np.log(sums[0, lane]) + sums[1, lane] / len(problem.y))


@kernel
def search(
    y: Floats, regressors: Floats, orders: Orders, point: Floats, first_step: float
) -> float:
    """Move `point` to a maximum of the likelihood, and return minus its log, without constants."""
    state = (_problem(y, regressors, orders, 0), lane_table(3))
    effort = Effort(first_step, SMALL_GAIN / len(y), SMALL_PROMISE / len(y), MAX_EVALUATIONS)
    return len(y) * minimise(_deviance, state, point, effort)


@kernel
def predict(
    y: Floats,
    regressors: Floats,
    orders: Orders,
    point: Floats,
    differencing: Floats,
    path: Floats,
) -> tuple[Floats, Floats, float, float, Floats]:
    """Coefficients, innovations, their variance, the log-likelihood, and the forecasts' variances.

    `y` is the differenced series. `path` starts with the last values before differencing, one for
    each of its lags, and the rest of it receives the forecasts.
    """
    n, lags = len(y), len(differencing) - 1
    horizon = len(path) - lags
    problem, sums = _problem(y, regressors, orders, horizon), lane_table(3)
    points, coefficients = lane_table(len(point)), np.zeros(len(point))
    fill_lanes(points, point, 0)
    _constrain(points, problem)
    for row in range(len(point)):
        coefficients[row] = problem.coefficients[row, 0]
    _prepare(problem)
    _innovate(problem, sums)
    variance = sums[0, 0] / n
    loglik = -0.5 * (n * (np.log(2.0 * np.pi * variance) + 1.0) + sums[1, 0])

    ar, first_slope = problem.ar, len(coefficients) - len(regressors)
    innovations, noise = np.zeros(n), np.zeros(n + horizon)
    for time in range(n + horizon):
        explained = 0.0
        for index in range(len(regressors)):
            explained += coefficients[first_slope + index] * regressors[index, time]
        if time < n:
            innovations[time], noise[time] = problem.innovations[time, 0], y[time] - explained
            continue
        noise[time] = -problem.innovations[time, 0]
        for lag in range(1, min(time + 1, len(ar))):
            noise[time] -= ar[lag, 0] * noise[time - lag]
        place = lags + time - n
        path[place] = noise[time] + explained
        for lag in range(1, lags + 1):
            path[place] -= differencing[lag] * path[place - lag]

    full_ar = np.zeros(len(ar) + len(differencing) - 1)
    for i in range(len(ar)):
        for j in range(len(differencing)):
            full_ar[i + j] += ar[i, 0] * differencing[j]
    variances, response = np.zeros(horizon), np.zeros(horizon)
    for shock in range(horizon):
        for ahead in range(horizon - shock):
            total = problem.columns[shock, ahead] if ahead < problem.columns.shape[1] else 0.0
            for lag in range(1, min(ahead + 1, len(full_ar))):
                total -= full_ar[lag] * response[ahead - lag]
            response[ahead] = total
            variances[shock + ahead] += variance * total * total
    return coefficients, innovations, variance, loglik, variances
