"""Exponential smoothing with a damped trend, two seasons and autocorrelated errors (Taylor 2003).

A parameter whose bounds are equal is fixed, which gives the simpler forms, and Theta. A missing
value moves no state.
"""

from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.kernels.compiler import borrowing, helper, kernel
from crowdcast_udfs.kernels.lanes import WIDTH, lane_table, load, spread, store
from crowdcast_udfs.kernels.optimiser import Effort, fill_lanes, fold, minimise

# Beta is a share of alpha, and the gammas of 1 - alpha. The last two are initial states.
PARAMETERS = ("alpha", "beta", "phi", "gamma", "second_gamma", "rho", "level", "trend")
ALPHA, BETA, PHI, GAMMA, SECOND_GAMMA, RHO, LEVEL, TREND = range(len(PARAMETERS))
EFFORT = Effort(first_step=1.0, small_gain=0.0001, small_promise=1e-07, max_evaluations=40)


class Problem(NamedTuple):
    y: Floats
    first: Floats  # the initial seasonals; one zero for no season
    second: Floats
    bounds: Floats  # parameters x (low, high)
    free: Integers
    parameters: Floats
    seasonals: Floats
    fits: Floats  # one step ahead; empty while searching


@borrowing
def _filter(problem: Problem, steps: int) -> Any:
    """The sum of squared errors. Past the end of `y` it forecasts."""
    y, first, second, _, _, parameters, seasonals, fits = problem
    alpha, phi, rho = load(parameters, ALPHA), load(parameters, PHI), load(parameters, RHO)
    beta = alpha * load(parameters, BETA)
    gamma = (1.0 - alpha) * load(parameters, GAMMA)
    second_gamma = (1.0 - alpha) * load(parameters, SECOND_GAMMA)
    level, trend = load(parameters, LEVEL), load(parameters, TREND)
    for slot in range(len(first)):
        store(seasonals, slot, spread(first[slot]))
    for slot in range(len(second)):
        store(seasonals, len(first) + slot, spread(second[slot]))
    squares = carried = spread(0.0)
    short, long = 0, len(first)
    for time in range(steps):
        trend = phi * trend
        level = level + trend
        expected = level + (load(seasonals, short) + load(seasonals, long))
        carried = rho * carried
        if len(fits):
            store(fits, time, expected + carried)
        if time < len(y) and y[time] == y[time]:
            error = y[time] - expected
            squares += (error - carried) * (error - carried)
            level, trend, carried = level + alpha * error, trend + beta * error, error
            store(seasonals, short, load(seasonals, short) + gamma * error)
            store(seasonals, long, load(seasonals, long) + second_gamma * error)
        short = short + 1 if short + 1 < len(first) else 0
        long = long + 1 if long + 1 < len(seasonals) else len(first)
    return squares


@borrowing
def _log_squares(points: Floats, problem: Problem, values: Floats) -> None:
    for place in range(len(problem.free)):
        row = problem.free[place]
        low, high = problem.bounds[row, 0], problem.bounds[row, 1]
        store(problem.parameters, row, low + (high - low) * (0.5 + 0.5 * fold(load(points, place))))
    store(problem.parameters, len(PARAMETERS), _filter(problem, len(problem.y)))
    for lane in range(WIDTH):
        values[lane] = np.log(problem.parameters[len(PARAMETERS), lane] + 1e-18)


@helper
def _problem(y: Floats, first: Floats, second: Floats, bounds: Floats, steps: int) -> Problem:
    parameters = lane_table(len(PARAMETERS) + 1)
    for row in range(len(PARAMETERS)):
        store(parameters, row, spread(bounds[row, 0]))
    free, n_free = np.zeros(len(PARAMETERS), np.int64), 0
    for row in range(len(PARAMETERS)):
        free[n_free] = row
        n_free += bounds[row, 1] > bounds[row, 0]
        if n_free == len(PARAMETERS):
            break
    seasonals = lane_table(len(first) + len(second))
    return Problem(
        y, first, second, bounds, free[:n_free], parameters, seasonals, lane_table(steps)
    )


@kernel
def smooth(
    y: Floats, n_fitted: int, first: Floats, second: Floats, bounds: Floats, horizon: int
) -> tuple[Floats, Floats, Floats]:
    """The parameters, from the first `n_fitted` values; all fits and then forecasts; and the
    forecasts' variances over the first one's."""
    problem = _problem(y[:n_fitted], first, second, bounds, 0)
    n_free, values = len(problem.free), np.empty(WIDTH)
    points, point = lane_table(max(n_free, 1)), np.zeros(n_free)
    if n_free:
        # The search starts at the best of eight speeds, with slow trends and seasons.
        for place in range(n_free):
            row = problem.free[place]
            for lane in range(WIDTH):
                is_slow = row in (BETA, GAMMA, SECOND_GAMMA)
                points[place, lane] = -0.7 + 0.19 * lane if row == ALPHA else -0.4 * is_slow
        _log_squares(points, problem, values)
        best = 0
        for lane in range(WIDTH):
            best = lane if values[lane] < values[best] else best
        for place in range(n_free):
            point[place] = points[place, best]
        minimise(_log_squares, problem, point, EFFORT)
        fill_lanes(points, point, 0)
        _log_squares(points, problem, values)
    found, fixed = np.zeros(len(PARAMETERS)), np.zeros((len(PARAMETERS), 2))
    for row in range(len(PARAMETERS)):
        found[row] = fixed[row, 0] = fixed[row, 1] = problem.parameters[row, 0]

    whole = _problem(y, first, second, fixed, len(y) + horizon)
    _filter(whole, len(y) + horizon)
    fixed[LEVEL, 0] = fixed[LEVEL, 1] = fixed[TREND, 0] = fixed[TREND, 1] = 0
    shock = _problem(np.ones(1), np.zeros(len(first)), np.zeros(len(second)), fixed, horizon)
    _filter(shock, horizon)
    fits, variances = np.zeros(len(y) + horizon), np.ones(horizon)
    for time in range(len(fits)):
        fits[time] = whole.fits[time, 0]
    for ahead in range(1, horizon):
        variances[ahead] = variances[ahead - 1] + shock.fits[ahead, 0] ** 2
    return found, fits, variances
