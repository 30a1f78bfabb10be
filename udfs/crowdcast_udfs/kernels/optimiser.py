"""BFGS for objectives that evaluate `WIDTH` points at once, so that gradients come almost free."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import borrowing, helper, inlined
from crowdcast_udfs.kernels.lanes import WIDTH, Lanes, lane_table

NUDGE = 1e-6
LONGEST_STEP = 0.4
SUFFICIENT_DECREASE = 1e-4


class Effort(NamedTuple):
    """How a search begins and when it ends."""

    first_step: float  # as a multiple of the gradient
    small_gain: float  # three in a row end it
    small_promise: float  # so does a next step that promises no more
    max_evaluations: int


@helper
def fold(free: Lanes) -> Lanes:
    """Map any number into [-1, 1]. The ends are reached at -1 and 1, with zero slope.

    An optimum on a bound thus becomes an ordinary minimum, and the search needs no constraints.
    """
    return 2.0 * free / (1.0 + free * free)


@borrowing
def fill_lanes(points: Floats, point: Floats, first: int) -> None:
    """Lane 0 of the first block holds `point`; each later lane has one coordinate nudged."""
    for coordinate in range(len(point)):
        for lane in range(WIDTH):
            nudged = first + lane == coordinate + 1
            points[coordinate, lane] = point[coordinate] + (NUDGE if nudged else 0.0)


@helper
def _update_inverse_hessian(inverse: Floats, step: Floats, change: Floats) -> None:
    size = len(step)
    projected = np.zeros(size)
    curvature = quadratic = 0.0
    for i in range(size):
        for j in range(size):
            projected[i] += inverse[i, j] * change[j]
        curvature += step[i] * change[i]
        quadratic += projected[i] * change[i]
    if not curvature > 1e-12:
        return
    weight = 1.0 + quadratic / curvature
    for i in range(size):
        for j in range(size):
            cross = projected[i] * step[j] + step[i] * projected[j]
            inverse[i, j] += (weight * step[i] * step[j] - cross) / curvature


@borrowing
def _next_step(inverse: Floats, gradient: Floats, step: Floats) -> float:
    """Write the quasi-Newton step, and return the objective's slope along it."""
    longest = slope = 0.0
    for i in range(len(step)):
        step[i] = 0.0
        for j in range(len(step)):
            step[i] -= inverse[i, j] * gradient[j]
        longest = max(longest, abs(step[i]))
    for i in range(len(step)):
        step[i] *= min(1.0, LONGEST_STEP / longest)
        slope += step[i] * gradient[i]
    return slope


@inlined
def minimise(
    objective: Callable[[Floats, Any, Floats], None],
    problem: Any,
    point: Floats,
    effort: Effort,
) -> float:
    """Move `point` to a local minimum and return the value there, or infinity if there is none.

    `objective(points, problem, values)` writes one value a lane. It should be of order one, such
    as a log-likelihood per observation.
    """
    size = len(point)
    points = lane_table(size)
    values = np.empty(size + WIDTH)
    inverse = np.zeros((size, size))
    for i in range(size):
        inverse[i, i] = effort.first_step
    gradient, change, step, trial = np.zeros(size), np.zeros(size), np.zeros(size), np.zeros(size)
    best, slope, small_gains = np.inf, 0.0, 0

    for _ in range(effort.max_evaluations):
        for i in range(size):
            trial[i] = point[i] + step[i]
        for first in range(0, size + 1, WIDTH):
            fill_lanes(points, trial, first)
            objective(points, problem, values[first:])
        total = 0.0
        for i in range(size + 1):
            total += values[i]

        if np.isfinite(total) and values[0] <= best + SUFFICIENT_DECREASE * slope:
            for i in range(size):
                derivative = (values[i + 1] - values[0]) / NUDGE
                change[i], gradient[i], point[i] = derivative - gradient[i], derivative, trial[i]
            _update_inverse_hessian(inverse, step, change)
            small_gains = small_gains + 1 if best - values[0] < effort.small_gain else 0
            best = values[0]
            slope = _next_step(inverse, gradient, step)
        else:
            slope *= 0.3
            for i in range(size):
                step[i] *= 0.3
        if small_gains == 3 or not slope < -effort.small_promise:
            break
    return best
