"""How far a series' errors have spread so far, on whichever scale that has been most even."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import helper, kernel

POWERS = (1.0, 0.5, 0.0)
WIDEST = 3.5  # deviations: a larger error counts as this one
MOST_MEMORY = 400.0  # points
FEWEST_TO_CHOOSE = 12


@helper
def _scaled(value: float, power: float, shift: float) -> float:
    if power == 1:
        return value
    return float(np.sqrt(max(value, 0) + shift) if power else np.log(max(value, 0) + shift))


@kernel
def running_spreads(
    y: Floats, expected: Floats, sparse: float
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """For each point, from earlier ones: centre and spread on its scale, degrees of freedom, that
    scale's power and shift, and the share of zeros where more was expected."""
    out = np.full((6, len(y)), np.nan)
    squares, costs = np.zeros(len(POWERS)), np.zeros(len(POWERS))
    sizes, n_sizes = (
        np.zeros(2),
        0.0,
    )  # the sum and squares of the roots of the values that are not zero
    weight = weight_squared = n_seen = n_zeros = n_expected = largest = 0.0
    smallest, has_negatives = np.inf, False
    for time in range(len(y)):
        value, fit = y[time], expected[time]
        shift = min(0.375 * smallest, 0.05 * largest) + 1e-300
        floor = 1e-9 * largest + 1e-300
        if fit == fit and n_seen:
            best = 0
            for scale in range(
                1, len(POWERS) if n_seen >= FEWEST_TO_CHOOSE and not has_negatives else 0
            ):
                best = scale if costs[scale] < costs[best] - 1e-9 else best
            power, zero_share = POWERS[best], n_zeros / max(n_expected, 1) * (not has_negatives)
            out[0, time] = _scaled(fit, power, shift)
            out[1, time] = max(np.sqrt(squares[best] / weight), floor if power == 1 else 1e-9)
            out[2, time] = weight * weight / weight_squared
            out[3, time], out[4, time], out[5, time] = power, shift * (power < 1), zero_share
            if zero_share >= sparse:
                mean = sizes[0] / max(n_sizes, 1)
                out[0, time] = mean
                out[1, time] = (
                    np.sqrt(max(sizes[1] - n_sizes * mean * mean, 0) / max(n_sizes - 1, 1))
                    + 0.1 * mean
                )
                out[2, time], out[3, time], out[4, time] = n_sizes - 1, 0.5, 0
        if value != value:
            continue
        if fit == fit:
            # The first fits are the worst, so early errors fade quickly.
            n_seen += 1
            decay = (
                1 - min(1.5 / (n_seen + 4), 1) if n_seen < MOST_MEMORY else 1 - 1.5 / MOST_MEMORY
            )
            for scale in range(len(POWERS)):
                power = POWERS[scale]
                error = (_scaled(value, power, shift) - _scaled(fit, power, shift)) ** 2
                if n_seen > 4 and squares[scale] > 0:
                    variance = squares[scale] / weight
                    slope = (power - 1) * np.log(max((value + fit) / 2, 0) + shift) + (
                        np.log(power) if power else 0
                    )
                    cost = 0.5 * np.log(variance) + 4.5 * np.log1p(error / variance / 8) - slope
                    costs[scale] = decay * costs[scale] + cost
                    error = min(error, WIDEST**2 * variance)
                squares[scale] = decay * squares[scale] + error
            weight, weight_squared = decay * weight + 1, decay * decay * weight_squared + 1
            if fit > 0.02 * largest:
                n_zeros, n_expected = decay * n_zeros + (value == 0), decay * n_expected + 1
        if value > 0:
            sizes[0], sizes[1], n_sizes = sizes[0] + np.sqrt(value), sizes[1] + value, n_sizes + 1
            smallest = min(smallest, value)
        largest, has_negatives = max(largest, abs(value)), has_negatives or value < 0
    return out[0], out[1], out[2], out[3], out[4], out[5]
