"""The vector type and the optimiser that the fitted models stand on, and their compiled cache."""

import shutil
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numba import njit
from scipy.optimize import minimize, rosen

from crowdcast_udfs.kernels.lanes import WIDTH, clear, lane_table, load, spread, store
from crowdcast_udfs.kernels.optimiser import Effort, fold, minimise
from support import ROOT, succeed


@njit
def compute(given, number):
    table = lane_table(6)
    a, b = load(given, 0), load(given, 1)
    store(table, 0, a + b)
    store(table, 1, number - a)
    store(table, 2, a * number)
    store(table, 3, a / b)
    total = spread(number)
    total += a
    total *= b
    store(table, 4, total)
    store(table, 5, fold(a))
    return table


@njit
def cleared(table):
    clear(table)
    return table


@given(arrays(float, (2, WIDTH), elements=st.floats(0.01, 1e6)), st.floats(-1e6, 1e6))
def test_each_lane_computes_what_numpy_does(given, number):
    a, b = given
    expected = [a + b, number - a, a * number, a / b, (number + a) * b, 2 * a / (1 + a * a)]
    table = compute(given, number)
    np.testing.assert_allclose(table, expected, rtol=1e-14)
    assert table.ctypes.data % 64 == 0
    assert not cleared(table).any()


@njit
def objective(points, problem, values):
    """Rosenbrock's valley, scaled to order one. It is undefined beyond a wall."""
    wall = problem
    for lane in range(WIDTH):
        values[lane] = np.nan if points[0, lane] > wall else 0.0
        for i in range(len(points) - 1):
            x, y = points[i, lane], points[i + 1, lane]
            values[lane] += (y - x * x) ** 2 + (1 - x) ** 2 / 100


@njit
def solve(point, wall, evaluations):
    return minimise(objective, wall, point, Effort(1.0, 1e-12, 1e-15, evaluations))


@pytest.mark.parametrize("size", [2, WIDTH - 1, WIDTH, 2 * WIDTH + 1])
def test_the_optimiser_reaches_the_minimum_that_scipy_finds(size):
    point = np.random.default_rng(size).uniform(0.3, 0.9, size)
    expected = minimize(rosen, point).x
    assert solve(point, np.inf, 2000) == pytest.approx(0, abs=1e-6)
    np.testing.assert_allclose(point, expected, atol=0.02)


def test_the_optimiser_keeps_to_where_the_objective_is_defined():
    point = np.zeros(2)
    assert solve(point, 0.5, 2000) == pytest.approx(rosen(point) / 100)
    assert 0.4 < point[0] <= 0.5
    assert solve(np.ones(2), 0.5, 2000) == np.inf


def test_a_change_to_a_helper_in_another_file_is_compiled_in(tmp_path):
    package = tmp_path / "package/kernels"
    package.mkdir(parents=True)
    shutil.copy(ROOT / "udfs/crowdcast_udfs/kernels/compiler.py", package)
    (package / "outer.py").write_text(
        "from .compiler import kernel\nfrom .inner import inner\n@kernel\ndef outer(): return inner()"
    )
    script = "from package.kernels.outer import outer; print(outer(), len(outer.stats.cache_hits))"
    printed = []
    for number in (1, 1, 22):
        (package / "inner.py").write_text(
            f"from .compiler import helper\n@helper\ndef inner(): return {number}"
        )
        printed.append(succeed(sys.executable, "-c", script, cwd=tmp_path).stdout.split())
    assert printed == [["1", "0"], ["1", "1"], ["22", "0"]]
