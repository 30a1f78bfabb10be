"""How far one evaluation of each kernel's objective is from the processor's multiplication rate."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels import arma, holt_winters
from crowdcast_udfs.kernels.lanes import WIDTH, lane_table, load, store

REPEATS = 20_000
N_POINTS, SEASON = 200, 24
CHAINS = 10  # enough independent multiplications to keep every vector unit busy


def multiply(_: Floats) -> float:
    table = lane_table(CHAINS + 1) + 0.5
    a, b, c, d, e = load(table, 0), load(table, 1), load(table, 2), load(table, 3), load(table, 4)
    f, g, h, i, j = load(table, 5), load(table, 6), load(table, 7), load(table, 8), load(table, 9)
    k = load(table, 10)
    for _repeat in range(100 * REPEATS):
        a, b, c, d, e = a * k + k, b * k + k, c * k + k, d * k + k, e * k + k
        f, g, h, i, j = f * k + k, g * k + k, h * k + k, i * k + k, j * k + k
    store(table, 0, a + b + c + d + e + f + g + h + i + j)
    return float(table[0, 0])


def evaluate_holt_winters(y: Floats) -> float:
    problem, points, values = holt_winters._problem(y, SEASON), lane_table(4), np.zeros(WIDTH)
    for _ in range(REPEATS):
        holt_winters._log_sse(points, problem, values)
    return float(values[0])


def evaluate_sarima(y: Floats) -> float:
    state = (arma._problem(y, np.zeros((0, len(y))), (6, 2, 2, 0, SEASON), 0), lane_table(3))
    points, values = lane_table(10) + 0.1, np.zeros(WIDTH)
    for _ in range(REPEATS):
        arma._deviance(points, state, values)
    return float(values[0])


def nanoseconds(function: Callable[[Floats], Any]) -> float:
    """Of one repeat, at best."""
    compiled, y = njit(function), np.random.default_rng(0).normal(size=N_POINTS)
    times = []
    for _ in range(6):
        start = time.perf_counter()
        compiled(y)
        times.append(time.perf_counter() - start)
    return 1e9 * min(times) / REPEATS


def main() -> None:
    each = nanoseconds(multiply) / 100 / CHAINS
    print(f"one multiplication of {WIDTH} lanes: {each:.3f} ns")
    lags = 6 + 2 * SEASON
    # The leading terms: the passes over the series, and the work on the model's own matrices.
    counts = {
        evaluate_holt_winters: 28 * N_POINTS + (SEASON + 2) ** 3 / 6 + SEASON**2,
        evaluate_sarima: 19 * N_POINTS + 3.5 * lags**2 + 14 * lags,
    }
    for function, count in counts.items():
        measured, floor = nanoseconds(function), count * each
        print(
            f"{function.__name__}: {measured:.0f} ns, floor {floor:.0f} ns, {measured / floor:.1f}x"
        )


if __name__ == "__main__":
    main()
