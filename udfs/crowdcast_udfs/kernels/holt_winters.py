"""Least-squares fit of additive, damped Holt-Winters.

One-step errors are linear in the initial states, so for given smoothing parameters the best
states solve a small regression. The optimiser searches four dimensions instead of `season + 6`.
"""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import helper, kernel
from crowdcast_udfs.kernels.lanes import WIDTH, Lanes, clear, lane_table, load, spread, store
from crowdcast_udfs.kernels.optimiser import fill_lanes, fold, minimise

Gains = tuple[Lanes, Lanes, Lanes, Lanes]  # alpha, alpha * beta, gamma, phi

LOWEST_DAMPING, HIGHEST_DAMPING = 0.8, 0.995
MAX_ECHO = 30.0
TOLERANCE = 1e-4
MAX_EVALUATIONS = 60
PULSE, RAMP, DATA, SIGNALS = 0, 1, 2, 3


class Problem(NamedTuple):
    y: Floats
    season: int
    errors: Floats  # the three signals, interleaved, after the filter
    weights: Floats  # the same after the transposed filter
    seasonals: Floats
    gram: Floats
    parameters: Floats


@helper
def _step(value: Lanes, level: Lanes, trend: Lanes, seasonal: Lanes, gains: Gains) -> Gains:
    """Equations 4.4 to 4.6 of the thesis with damping, in error-correction form."""
    alpha, alpha_beta, gamma, phi = gains
    damped = phi * trend
    expected = level + damped
    error = (value - seasonal) - expected
    return error, expected + alpha * error, damped + alpha_beta * error, seasonal + gamma * error


@helper
def _filter(source: Floats, target: Floats, times: range, seasonals: Floats, gains: Gains) -> None:
    """One-step errors of three signals from zero states; together they keep the CPU busy."""
    clear(seasonals)
    level0 = level1 = level2 = trend0 = trend1 = trend2 = spread(0.0)
    slot = 0
    for time in times:
        row = time * SIGNALS
        error0, level0, trend0, seasonal0 = _step(
            load(source, row), level0, trend0, load(seasonals, slot), gains
        )
        error1, level1, trend1, seasonal1 = _step(
            load(source, row + 1), level1, trend1, load(seasonals, slot + 1), gains
        )
        error2, level2, trend2, seasonal2 = _step(
            load(source, row + 2), level2, trend2, load(seasonals, slot + 2), gains
        )
        store(target, row, error0)
        store(target, row + 1, error1)
        store(target, row + 2, error2)
        store(seasonals, slot, seasonal0)
        store(seasonals, slot + 1, seasonal1)
        store(seasonals, slot + 2, seasonal2)
        slot = 0 if slot + SIGNALS == len(seasonals) else slot + SIGNALS


@helper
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
    return alpha, alpha * beta, gamma, phi


@helper
def _normal_equations(problem: Problem, gains: Gains) -> None:
    """Lower triangle of the cross products of: each initial seasonal, the initial trend, the data.

    An initial seasonal adds a periodic pulse to the fit, and the initial trend a damped ramp.
    The pulses are shifts of one another, so one filtered pulse gives all their products.
    """
    y, season, errors, weights, seasonals, gram, _ = problem
    n, size = len(y), season + 2
    ramp = spread(0.0)
    for time in range(n):
        ramp = gains[3] * (1.0 + ramp)
        store(errors, time * SIGNALS + PULSE, spread(0.0))
        store(errors, time * SIGNALS + RAMP, ramp)
        store(errors, time * SIGNALS + DATA, spread(y[time]))
    for time in range(0, n, season):
        store(errors, time * SIGNALS + PULSE, spread(1.0))
    _filter(errors, errors, range(n), seasonals, gains)
    _filter(errors, weights, range(n - 1, -1, -1), seasonals, gains)

    for slot in range(season):
        with_pulse = with_ramp = with_data = spread(0.0)
        for row in range(slot * SIGNALS, n * SIGNALS, season * SIGNALS):
            with_pulse += load(weights, row + PULSE)
            with_ramp += load(weights, row + RAMP)
            with_data += load(weights, row + DATA)
        store(gram, slot * size, with_pulse)
        store(gram, season * size + slot, with_ramp)
        store(gram, (season + 1) * size + slot, with_data)
    for i in range(1, season):
        dropped = load(errors, (n - i) * SIGNALS + PULSE)
        for j in range(1, i + 1):
            lost = dropped * load(errors, (n - j) * SIGNALS + PULSE)
            store(gram, i * size + j, load(gram, (i - 1) * size + j - 1) - lost)

    ramp_ramp = ramp_data = data_data = spread(0.0)
    for row in range(0, n * SIGNALS, SIGNALS):
        ramp, data = load(errors, row + RAMP), load(errors, row + DATA)
        ramp_ramp += ramp * ramp
        ramp_data += ramp * data
        data_data += data * data
    store(gram, season * size + season, ramp_ramp)
    store(gram, (season + 1) * size + season, ramp_data)
    store(gram, size * size - 1, data_data)


@helper
def _eliminate(gram: Floats, size: int) -> None:
    """LDL' in place, with L' above the diagonal. The last pivot is the residual sum of squares."""
    for pivot in range(size - 1):
        inverse = 1.0 / load(gram, pivot * size + pivot)
        for i in range(pivot + 1, size):
            below = load(gram, i * size + pivot)
            store(gram, pivot * size + i, below * inverse)
            for j in range(pivot + 1, i + 1):
                reduced = load(gram, i * size + j) - below * load(gram, pivot * size + j)
                store(gram, i * size + j, reduced)


@helper
def _log_sse(points: Floats, problem: Problem, values: Floats) -> None:
    n, season, size = len(problem.y), problem.season, problem.season + 2
    _normal_equations(problem, _gains(points, season, problem.parameters))
    _eliminate(problem.gram, size)
    for lane in range(WIDTH):
        # Part of the usual region is unstable: there old errors grow, and forecasts are wild.
        stable = problem.gram[0, lane] < MAX_ECHO * n / season
        sse = max(problem.gram[size * size - 1, lane], 0.0) + 1e-12 * n
        values[lane] = np.log(sse) if stable else np.inf


@helper
def _fit(y: Floats, season: int, starts: Floats) -> tuple[Floats, Floats]:
    """For a standardised `y`: (alpha, beta, gamma, phi), and the initial seasonals then trend.

    The initial level is zero, as the seasonals absorb it. `starts` has one group of `WIDTH`
    candidates per search, which begins at the best of its group.
    """
    n, size = len(y), season + 2
    problem = Problem(
        y,
        season,
        lane_table(n * SIGNALS),
        lane_table(n * SIGNALS),
        lane_table(season * SIGNALS),
        lane_table(size * size),
        lane_table(4),
    )
    values = np.empty(WIDTH)
    best_point, best = np.zeros(4), np.inf
    for group in range(len(starts)):
        _log_sse(starts[group], problem, values)
        chosen = 0
        for lane in range(WIDTH):
            chosen = lane if values[lane] < values[chosen] else chosen
        point = np.zeros(4)
        for i in range(4):
            point[i] = starts[group, i, chosen]
        value = minimise(_log_sse, problem, point, TOLERANCE, MAX_EVALUATIONS)
        if value < best:
            best_point, best = point, value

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
    gains = (alpha, alpha * beta, gamma, phi)
    n, season = len(y), len(states) - 1
    seasonals = np.zeros(season)
    for slot in range(season):
        seasonals[slot] = states[slot]
    level, trend = 0.0, states[season]
    predictions = np.zeros(n + horizon)
    for time in range(n + horizon):
        slot = time % season
        predictions[time] = level + phi * trend + seasonals[slot]
        value = y[time] if time < n else predictions[time]
        _, level, trend, seasonals[slot] = _step(value, level, trend, seasonals[slot], gains)

    variances = np.zeros(horizon)
    variance, ramp = 1.0, 0.0
    for ahead in range(horizon):
        variances[ahead] = variance
        ramp = phi * (1.0 + ramp)
        variance += (alpha + alpha * beta * ramp + gamma * ((ahead + 1) % season == 0)) ** 2
    return predictions, variances


@kernel
def fit_and_forecast(
    y: Floats, season: int, horizon: int, starts: Floats
) -> tuple[Floats, Floats, Floats, Floats, float]:
    """Parameters, one-step errors, forecasts, their deviations over the errors' RMS, and that RMS.

    The parameters are alpha, beta, gamma, phi, and the initial level, trend and seasonals. A
    constant series has an RMS of -1.
    """
    n, low, high = len(y), y[0], y[0]
    for value in y:
        low, high = min(low, value), max(high, value)
    centre, scale = low / 2 + high / 2, high / 2 - low / 2
    standard, parameters = np.zeros(n), np.zeros(season + 6)
    if not scale > 0:
        return parameters, standard, standard, standard, -1.0
    for time in range(n):
        standard[time] = (y[time] - centre) / scale

    smoothing, states = _fit(standard, season, starts)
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
