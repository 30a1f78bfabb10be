import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crowdcast
from crowdcast_udfs import registry, workers
from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.window import Window
from support import daily_counts, rows, value

MODELS = list(registry.MODELS)
ODD_SERIES = {
    "empty": [],
    "one point": [3.0],
    "short": [1.0, 0.0, 4.0],
    "constant": [7.0] * 100,
    "zeros": [0.0] * 100,
    "spike": [0.0] * 60 + [500.0] + [0.0] * 39,
    "spike at the end": [0.0] * 99 + [500.0],
    "straight line": list(np.arange(100.0)),
    "exactly periodic": list(np.arange(120.0) % 24),
    "huge": list(daily_counts(100) * 1e300),
    "tiny": list(daily_counts(100) * 1e-300),
    "three years": list(daily_counts(26_000)),
}


def steps_of(functions, y, model, horizon=24, season=24):
    query = "select crowdcast_forecast(?::double[], ?, ?, ?)"
    return functions.execute(query, [y, model, horizon, season]).fetchall()[0][0]


def assert_sane(steps, y, model, horizon):
    known = [each for each in y if each is not None and math.isfinite(each)]
    assert [step["horizon"] for step in steps] == list(range(1, horizon + 1))
    for step in steps:
        numbers = [step[name] for name in ("lower_bound", "typical", "upper_bound", "forecast")]
        assert all(map(math.isfinite, numbers))
        assert numbers[0] <= numbers[1] <= numbers[2]
        assert min(numbers) >= 0 or min(known) < 0
        assert (step["fitted_model"].split(":")[0] == model) == (
            step["status"] in ("ok", "gaps_filled")
        )


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", ODD_SERIES)
def test_odd_series_get_sane_forecasts(functions, model, name):
    y = ODD_SERIES[name]
    steps = steps_of(functions, y, model)
    assert_sane(steps, y, model, 24)
    assert max(step["forecast"] for step in steps) <= 11 * max(y, default=0)
    assert steps[0]["status"] != "failed"


@given(
    y=st.lists(st.none() | st.floats() | st.just(0.0), max_size=90)
    | st.lists(st.integers(0, 9).map(float), min_size=50, max_size=120),
    model=st.sampled_from(MODELS),
    horizon=st.integers(1, 50),
    season=st.sampled_from([1, 2, 7, 24]),
)
def test_any_series_gets_a_sane_forecast(functions, y, model, horizon, season):
    steps = steps_of(functions, y, model, horizon, season)
    assert_sane(steps, y, model, horizon)
    assert steps[0]["status"] != "failed"


@pytest.mark.parametrize(
    ("y", "model", "fitted_model", "status"),
    [
        ([1.0] * 5, "sarima", "persistence", "too_short"),
        (list(daily_counts(30)), "holt_winters", "seasonal_naive", "too_short"),
        ([2.0] * 60, "holt_winters", "seasonal_naive", "constant"),
        (list(daily_counts(60)), "sarimax", "sarima", "no_regressors"),
        (None, "sarima", "zero", "no_history"),
        ([1.0, None, 3.0], "persistence", "persistence", "gaps_filled"),
    ],
)
def test_a_fallback_says_so(functions, y, model, fitted_model, status):
    step = steps_of(functions, y, model)[0]
    assert (step["fitted_model"], step["status"]) == (fitted_model, status)


def test_baselines_repeat_the_past(functions):
    def means(model):
        return [step["forecast"] for step in steps_of(functions, [9, 1, 2, 3], model, 5, 3)]

    assert means("persistence") == [3] * 5
    assert means("seasonal_naive") == [1, 2, 3, 1, 2]


@pytest.mark.parametrize("model", ["holt_winters", "sarima", "auto"])
def test_the_unit_of_the_series_does_not_matter(functions, model):
    y = daily_counts(200) + 1
    small, large = (steps_of(functions, list(y * unit), model) for unit in (1, 2.0**100))
    assert [step["forecast"] * 2.0**100 for step in small] == [step["forecast"] for step in large]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("'prophet', 24, 24", "Unknown model 'prophet'. Choose from"),
        ("'sarima(99,1,1)', 24, 24", "too high"),
        ("'sarima', 0, 24", "horizon must be from 1"),
        ("'sarima', 24, 100000", "season must be from 1"),
        ("'sarima', null, 24", "`horizon` must not be null"),
    ],
)
def test_bad_arguments_name_the_remedy(functions, arguments, message):
    with pytest.raises(duckdb.Error, match=message):
        rows(functions, f"select crowdcast_forecast([1, 2, 3], {arguments})")


def test_a_model_that_raises_sinks_only_its_own_series(monkeypatch):
    monkeypatch.setitem(registry.MODELS, "sarima", registry.Entry("naive:gone", "persistence"))
    outcome = forecast("sarima", Window(np.array([1.0, 2.0]), 3, 24))
    assert (outcome.fitted_model, outcome.status) == ("persistence", "failed")


def test_rows_keep_their_order_across_batches_and_threads(functions):
    query = """
        select count(*) from range(5000) as numbers(n)
        where crowdcast_forecast([0, n], 'persistence', 1 + n % 3, 24)[-1].forecast = n
    """
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: value(functions.cursor(), query), range(3))) == [5000] * 3


def test_registering_twice_is_harmless(functions):
    crowdcast.register(functions)
    assert value(functions, "select crowdcast_fit([1, 3, 2], 'persistence', 1).sse") == 5


def test_worker_processes_give_what_one_process_does(functions):
    query = """
        select crowdcast_run_models(
            [n % 7 + sin(n * t) for t in range(12 + n % 5)], ['persistence', 'sarima(1,0,0)'], 2, 1, 80, null
        )
        from range({}) as numbers(n) order by n
    """
    few = workers.MANY_ROWS - 1
    assert rows(functions, query.format(workers.MANY_ROWS))[:few] == rows(
        functions, query.format(few)
    )


def test_models_fitted_together_give_what_each_does_alone(functions):
    y, x = daily_counts(150).tolist(), [daily_counts(174, 1).tolist()]
    query = "select crowdcast_run_models(?, ?, 24, 24, 80, ?)"
    together = functions.execute(query, [y, ["sarima", "sarimax"], x]).fetchall()[0][0]
    assert together == [
        functions.execute(query, [y, [name], x]).fetchall()[0][0][0]
        for name in ("sarima", "sarimax")
    ]
    assert together[1]["run"]["fit"]["loglik"] >= together[0]["run"]["fit"]["loglik"]


def test_workers_end_with_a_program_that_is_killed():
    script = """
import os, signal
from crowdcast_udfs.workers import _workers
_workers().submit(os.getpid).result()
_workers().submit(signal.pause)
os.kill(os.getpid(), signal.SIGKILL)
"""
    # The output ends only when every process that holds it has.
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=30, check=False
    )
    assert done.returncode == -9
