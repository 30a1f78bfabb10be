"""Least-squares fit of additive, damped Holt-Winters.

One-step errors are linear in the initial states, so for given smoothing parameters the best
states solve a small regression. The optimiser searches four dimensions instead of `season + 6`.
"""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import borrowing, helper, kernel
from crowdcast_udfs.kernels.lanes import WIDTH, Lanes, clear, lane_table, load, spread, store
from crowdcast_udfs.kernels.optimiser import Effort, fill_lanes, fold, minimise

Gains = tuple[
    Lanes, Lanes, Lanes, Lanes
]  # what an error adds to the expected level, trend and season; phi
Signals = tuple[Lanes, Lanes, Lanes]  # a pulse, a ramp and the data

LOWEST_DAMPING, HIGHEST_DAMPING = 0.8, 0.995
MAX_ECHO = 30.0
SMALL_GAIN, SMALL_PROMISE = 0.06, 0.027  # in log-likelihood
MAX_EVALUATIONS = 60
WORTH_A_SEARCH = 0.08  # how far a later start's log of the squared errors may be above the first's
PULSE, RAMP, DATA, SIGNALS = 0, 1, 2, 3
ROWS_AT_ONCE = 4


class Problem(NamedTuple):
    y: Floats
    season: int
    errors: Floats  # the three signals, interleaved, after the filter
    sums: Floats  # of each signal's errors, by place in the season
    gram: Floats
    parameters: Floats


@helper
def _problem(y: Floats, season: int) -> Problem:
    errors, sums = lane_table(len(y) * SIGNALS), lane_table(season * SIGNALS)
    gram = lane_table((season + 2 + ROWS_AT_ONCE - 1) * (season + 2))
    return Problem(y, season, errors, sums, gram, lane_table(4))


@helper
def _step(value: Lanes, expected: Lanes, trend: Lanes, slot_errors: Lanes, gains: Gains) -> Gains:
    """Equations 4.4 to 4.6 of the thesis with damping, in error-correction form.

    The states are the next level, the damped trend, and the sum of this slot's errors, which times
    gamma is its seasonal. So written, each step waits on the last for two operations, not three.
    """
    to_expected, to_trend, gamma, phi = gains
    error = (value - gamma * slot_errors) - expected
    next_expected = (expected + phi * trend) + to_expected * error
    return error, next_expected, phi * trend + to_trend * error, slot_errors + error


@helper
def _as_gains(alpha: Lanes, beta: Lanes, gamma: Lanes, phi: Lanes) -> Gains:
    return alpha + phi * alpha * beta, phi * alpha * beta, gamma, phi


@borrowing
def _step_all(
    values: Signals, expected: Signals, trend: Signals, sums: Floats, slot: int, gains: Gains
) -> tuple[Signals, Signals, Signals]:
    """Three independent signals together keep the processor busy."""
    pulse = _step(values[0], expected[0], trend[0], load(sums, slot), gains)
    ramp = _step(values[1], expected[1], trend[1], load(sums, slot + 1), gains)
    data = _step(values[2], expected[2], trend[2], load(sums, slot + 2), gains)
    _store_all(sums, slot, (pulse[3], ramp[3], data[3]))
    return (pulse[0], ramp[0], data[0]), (pulse[1], ramp[1], data[1]), (pulse[2], ramp[2], data[2])


@borrowing
def _store_all(table: Floats, row: int, values: Signals) -> None:
    store(table, row + PULSE, values[0])
    store(table, row + RAMP, values[1])
    store(table, row + DATA, values[2])


@borrowing
def _filter(problem: Problem, gains: Gains) -> None:
    """One-step errors of the three signals from zero states, and their cross products."""
    y, season, errors, sums, gram, _ = problem
    clear(sums)
    ramp = ramp_ramp = ramp_data = data_data = spread(0.0)
    expected = trend = (ramp, ramp, ramp)
    slot = 0
    for time in range(len(y)):
        ramp = gains[3] * ramp + gains[3]
        values = (spread(0.0 if slot else 1.0), ramp, spread(y[time]))
        error, expected, trend = _step_all(values, expected, trend, sums, slot, gains)
        _store_all(errors, time * SIGNALS, error)
        ramp_ramp += error[1] * error[1]
        ramp_data += error[1] * error[2]
        data_data += error[2] * error[2]
        slot = 0 if slot + SIGNALS == len(sums) else slot + SIGNALS
    size = season + 2
    store(gram, season * size + season, ramp_ramp)
    store(gram, (season + 1) * size + season, ramp_data)
    store(gram, size * size - 1, data_data)


@borrowing
def _filter_backward(errors: Floats, sums: Floats, gains: Gains) -> None:
    """The transposed filter. It leaves in `sums` each signal's product with each shifted pulse."""
    clear(sums)
    expected = trend = (spread(0.0), spread(0.0), spread(0.0))
    slot = (len(errors) - SIGNALS) % len(sums)
    for row in range(len(errors) - SIGNALS, -1, -SIGNALS):
        values = (load(errors, row + PULSE), load(errors, row + RAMP), load(errors, row + DATA))
        _, expected, trend = _step_all(values, expected, trend, sums, slot, gains)
        slot = (slot or len(sums)) - SIGNALS


@borrowing
def _gains(points: Floats, season: int, parameters: Floats) -> Gains:
    """The usual region: beta <= alpha and gamma <= 1 - alpha."""
    alpha = 0.5 + 0.5 * fold(load(points, 0))
    beta = alpha * (0.5 + 0.5 * fold(load(points, 1)))
    gamma = (1.0 - alpha) * (0.5 + 0.5 * fold(load(points, 2))) * (1.0 if season > 1 else 0.0)
    phi = LOWEST_DAMPING + (HIGHEST_DAMPING - LOWEST_DAMPING) * (0.5 + 0.5 * fold(load(points, 3)))
    store(parameters, 0, alpha)
    store(parameters, 1, beta)
    store(parameters, 2, gamma)
    store(parameters, 3, phi)
    return _as_gains(alpha, beta, gamma, phi)


@borrowing
def _normal_equations(problem: Problem, gains: Gains) -> None:
    """Lower triangle of the cross products of: each initial seasonal, the initial trend, the data.

    An initial seasonal adds a periodic pulse to the fit, and the initial trend a damped ramp.
    The pulses are shifts of one another, so one filtered pulse gives all their products.
    """
    y, season, errors, sums, gram, _ = problem
    n, size = len(y), season + 2
    _filter(problem, gains)
    _filter_backward(errors, sums, gains)
    for slot in range(season):
        store(gram, slot * size, load(sums, slot * SIGNALS + PULSE))
        store(gram, season * size + slot, load(sums, slot * SIGNALS + RAMP))
        store(gram, (season + 1) * size + slot, load(sums, slot * SIGNALS + DATA))
    for i in range(1, season):
        dropped = load(errors, (n - i) * SIGNALS + PULSE)
        for j in range(1, i + 1):
            lost = dropped * load(errors, (n - j) * SIGNALS + PULSE)
            store(gram, i * size + j, load(gram, (i - 1) * size + j - 1) - lost)


@borrowing
def _eliminate(gram: Floats, size: int) -> None:
    """LDL' in place, with L' above the diagonal. The last pivot is the residual sum of squares.

    Rows go four at a time, which shares loads. Those past the end work on spare zeros.
    """
    for column in range(size):
        for first in range(column * size, size * size, ROWS_AT_ONCE * size):
            second, third, fourth = first + size, first + 2 * size, first + 3 * size
            a, b = load(gram, first + column), load(gram, second + column)
            c, d = load(gram, third + column), load(gram, fourth + column)
            for earlier in range(column):
                factor = load(gram, earlier * size + column)
                a -= load(gram, first + earlier) * factor
                b -= load(gram, second + earlier) * factor
                c -= load(gram, third + earlier) * factor
                d -= load(gram, fourth + earlier) * factor
            store(gram, first + column, a)
            store(gram, second + column, b)
            store(gram, third + column, c)
            store(gram, fourth + column, d)
        inverse = 1.0 / load(gram, column * size + column)
        for row in range(column + 1, size):
            store(gram, column * size + row, load(gram, row * size + column) * inverse)


@borrowing
def _last_log_sse(problem: Problem, lane: int) -> float:
    n, season, size = len(problem.y), problem.season, problem.season + 2
    # Part of the usual region is unstable: there old errors grow, and forecasts are wild.
    stable = problem.gram[0, lane] < MAX_ECHO * n / season
    sse = max(problem.gram[size * size - 1, lane], 0.0) + 1e-12 * n
    return np.log(sse) if stable else np.inf


@borrowing
def _log_sse(points: Floats, problem: Problem, values: Floats) -> None:
    _normal_equations(problem, _gains(points, problem.season, problem.parameters))
    _eliminate(problem.gram, problem.season + 2)
    for lane in range(WIDTH):
        values[lane] = _last_log_sse(problem, lane)


@helper
def _fit(y: Floats, season: int, starts: Floats) -> tuple[Floats, Floats]:
    """For a standardised `y`: (alpha, beta, gamma, phi), and the initial seasonals then trend.

    The initial level is zero, as the seasonals absorb it. `starts` has one group of `WIDTH`
    candidates per search, which begins at the best of its group.
    """
    problem, size = _problem(y, season), season + 2
    effort = Effort(3.0, 2 * SMALL_GAIN / len(y), 2 * SMALL_PROMISE / len(y), MAX_EVALUATIONS)
    values, best_point, best, first = np.empty(WIDTH), np.zeros(4), np.inf, np.inf
    for group in range(len(starts)):
        _log_sse(starts[group], problem, values)
        chosen = 0
        for lane in range(WIDTH):
            chosen = lane if values[lane] < values[chosen] else chosen
        first = first if group else values[chosen]
        if values[chosen] <= first + WORTH_A_SEARCH:
            point = np.zeros(4)
            for i in range(4):
                point[i] = starts[group, i, chosen]
            value = minimise(_log_sse, problem, point, effort)
            if value < best:
                best_point, best = point, value

    if _last_log_sse(problem, 0) != best:  # it is often the last point tried
        points = lane_table(4)
        fill_lanes(points, best_point, 0)
        _log_sse(points, problem, values)
    states = np.zeros(season + 1)
    for i in range(season, -1, -1):
        states[i] = problem.gram[i * size + size - 1, 0]
        for j in range(i + 1, season + 1):
            states[i] -= problem.gram[i * size + j, 0] * states[j]
    for i in range(4):
        best_point[i] = problem.parameters[i, 0]
    return best_point, states


@helper
def _predict(y: Floats, parameters: Floats, states: Floats, horizon: int) -> tuple[Floats, Floats]:
    """One-step fits then `horizon` forecasts, and each forecast's variance over the one-step's."""
    alpha, beta, gamma, phi = parameters[0], parameters[1], parameters[2], parameters[3]
    gains = _as_gains(alpha, beta, gamma, phi)
    n, season = len(y), len(states) - 1
    sums, predictions = np.zeros(season), np.zeros(n + horizon)
    expected = trend = phi * states[season]
    slot = 0
    for time in range(n + horizon):
        predictions[time] = expected + states[slot] + gamma * sums[slot]
        value = (y[time] if time < n else predictions[time]) - states[slot]
        _, expected, trend, sums[slot] = _step(value, expected, trend, sums[slot], gains)
        slot = slot + 1 if slot + 1 < season else 0

    variances = np.zeros(horizon)
    variance, ramp = 1.0, 0.0
    for ahead in range(horizon):
        variances[ahead] = variance
        ramp = phi * (1.0 + ramp)
        variance += (alpha + alpha * beta * ramp + gamma * ((ahead + 1) % season == 0)) ** 2
    return predictions, variances


@kernel
def fit_and_forecast(
    y: Floats, n_fitted: int, season: int, horizon: int, starts: Floats
) -> tuple[Floats, Floats, Floats, Floats, float]:
    """Parameters, one-step errors, forecasts, their deviations over the errors' RMS, and that RMS.

    The parameters are alpha, beta, gamma, phi, and the initial level, trend and seasonals. A
    constant series has an RMS of -1.
    """
    n, low, high = len(y), y[0], y[0]
    for value in y[:n_fitted]:
        low, high = min(low, value), max(high, value)
    centre, scale = low / 2 + high / 2, high / 2 - low / 2
    standard, parameters = np.zeros(n), np.zeros(season + 6)
    if not scale > 0:
        return parameters, standard, standard, standard, -1.0
    for time in range(n):
        standard[time] = (y[time] - centre) / scale

    smoothing, states = _fit(standard[:n_fitted], season, starts)
    predictions, deviations = _predict(standard, smoothing, states, horizon)
    squares = level = 0.0
    for time in range(n):
        squares += (standard[time] - predictions[time]) ** 2
        standard[time] = scale * (standard[time] - predictions[time])
    for ahead in range(horizon):
        predictions[n + ahead] = centre + scale * predictions[n + ahead]
        deviations[ahead] = np.sqrt(deviations[ahead])
    for slot in range(season):
        level += states[slot] / season
    for i in range(4):
        parameters[i] = smoothing[i]
    parameters[4], parameters[5] = centre + scale * level, scale * states[season]
    for slot in range(season):
        parameters[6 + slot] = scale * (states[slot] - level)
    return (
        parameters,
        standard,
        predictions[n:],
        deviations,
        scale * np.sqrt(max(squares / n, 1e-30)),
    )
