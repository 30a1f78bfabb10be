"""At our fitted parameters, statsmodels must give the same numbers."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.tsa.exponential_smoothing.ets import ETSModel
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from statsmodels.tsa.statespace.sarimax import SARIMAX

from support import daily_counts

pytestmark = pytest.mark.filterwarnings("ignore")
DAMPED = {"trend": "add", "damped_trend": True, "seasonal": "add"}


def run_model(functions, y, model, season=24, regressors=None, horizon=30):
    query = "select crowdcast_run_models(?, [?], ?, ?, 90, ?)[1].run"
    ((run,),) = functions.execute(query, [list(y), model, horizon, season, regressors]).fetchall()
    assert run["fit"]["status"] == "ok"
    return run["fit"], pd.DataFrame(run["steps"])


def wandering(n, seed):
    """Crosses zero, so that nothing is clipped."""
    rng = np.random.default_rng(seed)
    y = (
        daily_counts(n, seed)
        + np.cumsum(rng.normal(0, 1, n))
        + np.cumsum(np.cumsum(rng.normal(0, 0.1, n)))
    )
    return y - y.mean()


@pytest.mark.parametrize(("n", "season"), [(50, 24), (200, 24), (672, 24), (90, 7)])
def test_holt_winters_agrees(functions, n, season):
    y = wandering(n, n)
    fit, steps = run_model(functions, y, "holt_winters", season)
    p = fit["parameters"]
    known = DAMPED | {
        "seasonal_periods": season,
        "initialization_method": "known",
        "initial_level": p["initial_level"],
        "initial_trend": p["initial_trend"],
        "initial_seasonal": [p[f"initial_season_{slot}"] for slot in range(season)],
    }
    smoothed = ExponentialSmoothing(y, **known).fit(
        p["alpha"], p["beta"], p["gamma"], p["phi"], optimized=False
    )
    assert_allclose(fit["sse"], smoothed.sse, rtol=1e-6)

    ets = ETSModel(pd.Series(y), **known).smooth(
        [p["alpha"], p["alpha"] * p["beta"], p["gamma"], p["phi"]]
    )
    theirs = ets.get_prediction(n, n + 29).summary_frame(alpha=0.1)
    assert_allclose(fit["loglik"], ets.llf, rtol=1e-6)
    assert_allclose(steps.forecast, theirs["mean"], rtol=1e-6, atol=1e-6)
    degrees_of_freedom = np.sqrt(n / (n - season - 5))
    assert_allclose(
        steps.upper_bound - steps.forecast,
        (theirs.pi_upper - theirs["mean"]) * degrees_of_freedom,
        rtol=1e-6,
    )


@pytest.mark.parametrize("seed", range(6))
def test_holt_winters_fits_as_well(functions, seed):
    y = wandering(60 + 50 * seed, seed)
    theirs = ExponentialSmoothing(y, seasonal_periods=24, **DAMPED).fit()
    assert run_model(functions, y, "holt_winters")[0]["sse"] <= 1.02 * theirs.sse


@pytest.mark.parametrize(
    ("n", "order", "seasonal", "n_regressors"),
    [
        (50, (6, 1, 2), (2, 1, 0, 24), 0),
        (300, (6, 1, 2), (2, 1, 0, 24), 0),
        (200, (6, 1, 2), (2, 1, 0, 24), 2),
        (150, (1, 1, 1), (1, 1, 1, 12), 1),
        (120, (0, 1, 1), (0, 1, 2, 7), 0),
        (120, (3, 0, 3), (1, 0, 1, 4), 0),
        (80, (0, 2, 0), (0, 0, 0, 24), 0),
    ],
)
def test_sarima_agrees(functions, n, order, seasonal, n_regressors):
    x = np.random.default_rng(n).normal(size=(n + 30, n_regressors))
    y = wandering(n, n) + x[:n].sum(axis=1)
    name = f"{'sarimax' if n_regressors else 'sarima'}{order}{seasonal[:3]}"
    fit, steps = run_model(functions, y, name, seasonal[3], x.T.tolist())
    ours = fit["parameters"]
    slopes = [ours.pop(f"regressor_{number + 1}") for number in range(n_regressors)]
    parameters = [*slopes, *ours.values()]
    options = {"order": order, "seasonal_order": seasonal, "tolerance": 0}
    past, future = (x[:n], x[n:]) if n_regressors else (None, None)

    theirs = SARIMAX(y, past, simple_differencing=True, **options).filter(parameters)
    assert_allclose(
        [fit["loglik"], fit["aic"], fit["bic"]], [theirs.llf, theirs.aic, theirs.bic], rtol=1e-6
    )
    assert_allclose(fit["sse"], theirs.sse, rtol=1e-6)

    whole = SARIMAX(y, past, use_exact_diffuse=True, **options).filter(parameters)
    forecast = whole.get_forecast(30, exog=future)
    assert_allclose(steps.forecast, forecast.predicted_mean, rtol=1e-6, atol=1e-6)
    assert_allclose(steps.upper_bound, forecast.conf_int(alpha=0.1)[:, 1], rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_sarima_fits_as_well(functions, seed):
    y = daily_counts(150, seed)
    theirs = SARIMAX(y, order=(2, 1, 1), seasonal_order=(1, 1, 0, 12), simple_differencing=True)
    ours, _ = run_model(functions, y, "sarima(2,1,1)(1,1,0)", 12)
    assert ours["loglik"] >= theirs.fit(disp=False).llf - 0.05
