"""The table macros' defaults, on simulated tables whose right forecast is plain."""

import duckdb
import holidays
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.tsa.exponential_smoothing.ets import ETSModel
from statsmodels.tsa.forecasting.theta import ThetaModel

import crowdcast
from crowdcast_udfs.kernels.smoothing import PARAMETERS, smooth
from crowdcast_udfs.registry import MODELS

NO_SEASON = np.zeros(1)


@pytest.fixture(scope="module")
def ask():
    con = duckdb.connect()
    crowdcast.register(con)

    def ask(table, options="", macro="forecast"):
        con.register("given_rows", table)
        query = (
            f"from crowdcast_{macro}_table('given_rows', 't', 'y'{', ' * bool(options)}{options})"
        )
        return con.sql(query).df().sort_values("period" if macro == "anomalies" else "forecast_at")

    return ask


def noise(n, size=0.02, seed=0):
    return np.random.default_rng(seed).lognormal(0, size, n)


def table(y, every="D", start="2024-01-01", **columns):
    return pd.DataFrame({"t": pd.date_range(start, periods=len(y), freq=every), "y": y, **columns})


def fixed(**values):
    return np.array([[values.get(name, 1.0 * (name == "phi"))] * 2 for name in PARAMETERS])


def test_smoothing_is_statsmodels_ets_at_equal_parameters():
    y = pd.Series(np.resize([3.0, -1, 0, -2], 60) + 20 * noise(60, 0.1) + np.arange(60) / 5)
    cycle, (alpha, beta, gamma, phi) = np.array([2.0, -1, 1, -2]), (0.4, 0.25, 0.3, 0.9)
    initial = {"initial_level": 19, "initial_trend": 0.3, "initial_seasonal": cycle}
    model = ETSModel(y, "add", "add", True, "add", 4, initialization_method="known", **initial)
    theirs = model.smooth([alpha, alpha * beta, (1 - alpha) * gamma, phi])
    bounds = fixed(alpha=alpha, beta=beta, gamma=gamma, phi=phi, level=19, trend=0.3)
    _, path, variances = smooth(y.to_numpy(copy=True), 60, cycle, NO_SEASON, bounds, 9)
    ahead = theirs.get_prediction(60, 68)
    assert_allclose(path, [*theirs.fittedvalues, *ahead.predicted_mean])
    assert_allclose(variances, ahead.forecast_variance / ahead.forecast_variance[0])


def test_its_search_is_as_good_as_statsmodels():
    y = np.random.default_rng(0).normal(0, 1, 200).cumsum() + np.random.default_rng(1).normal(
        0, 2, 200
    )
    bounds = fixed()
    bounds[PARAMETERS.index("alpha")], bounds[PARAMETERS.index("level")] = (0, 1), (-9, 9)
    _, path, _ = smooth(y, 200, NO_SEASON, NO_SEASON, bounds, 1)
    assert ((y - path[:-1]) ** 2).sum() <= ETSModel(y).fit(disp=False).sse * 1.0001


def test_half_the_slope_as_a_drift_is_statsmodels_theta():
    y = 50 + np.arange(120) / 2 + np.random.default_rng(0).normal(0, 1, 120).cumsum()
    theirs = ThetaModel(y, deseasonalize=False).fit()
    bounds = fixed(alpha=theirs.params["alpha"], level=y[0], trend=theirs.params["b0"] / 2)
    assert_allclose(smooth(y, 120, NO_SEASON, NO_SEASON, bounds, 6)[1][120:], theirs.forecast(6))


def test_the_second_season_and_carried_errors_follow_their_recursion():
    y, short, long = noise(50, 1.0), np.array([0.2, -0.2]), np.array([0.1, 0, -0.3, 0.2, 0, 0])
    bounds = fixed(alpha=0.2, gamma=0.5, second_gamma=0.25, rho=0.6, level=1)
    _, path, _ = smooth(y, 50, short, long, bounds, 1)
    level, error = 1.0, 0.0
    for time, value in enumerate(y):
        expected = level + short[time % 2] + long[time % 6]
        assert path[time] == pytest.approx(expected + 0.6 * error)
        error = value - expected
        level += 0.2 * error
        short[time % 2] += 0.4 * error
        long[time % 6] += 0.2 * error


@pytest.mark.parametrize(
    ("every", "step"),
    [
        ("h", "1h"),
        ("15min", "1h"),
        ("D", "1D"),
        ("B", "1D"),
        ("W-WED", "7D"),
        ("MS", "30D"),
        ("BME", "30D"),
        ("QE", "91D"),
        ("YS", "365D"),
    ],
)
def test_the_grain_is_read_from_the_rows(ask, every, step):
    found = ask(table(100 * noise(40), every, start="1980-01-01"), "horizon := 2")
    assert found.forecast_at.diff().iloc[1] / pd.Timedelta(step) == pytest.approx(1, abs=0.07)
    assert found.forecast.max() == pytest.approx(400 if every == "15min" else 100, rel=0.05)


def test_a_short_series_keeps_its_trend(ask):
    found = ask(table(1000 + 100 * np.arange(18) * noise(18), "MS"))
    assert found.forecast.iloc[[0, 5]].tolist() == pytest.approx([2800, 3300], rel=0.04)


@pytest.mark.parametrize("n_days", [71, 76])
def test_a_partly_covered_last_period_is_left_out(ask, n_days):
    first = ask(table(100 * noise(n_days)), "grain := 'week'").iloc[0]
    assert (first.forecast, first.status) == (pytest.approx(700, rel=0.02), "partial_period")
    assert first.forecast_at == pd.Timestamp("2024-03-11")


def test_a_week_of_working_days_is_whole(ask):
    assert set(ask(table(100 * noise(50), "B"), "grain := 'week'").status) == {"ok"}


@pytest.mark.parametrize("model", ["auto", "holt_winters"])
def test_a_null_is_unknown(ask, model):
    y = 100 * noise(60)
    y[[20, -2, -1]] = np.nan
    assert ask(table(y), f"model := '{model}'").forecast.tolist() == pytest.approx(
        [100] * 7, rel=0.04
    )


def test_a_stray_date_stretches_no_series(ask):
    strays = pd.DataFrame(
        {"t": pd.to_datetime(["2042-01-01", "1970-01-01"]), "y": 5, "shop": ["a", "b"]}
    )
    shops = [table(100 * noise(60), shop=shop) for shop in "ab"]
    clean, found = (ask(pd.concat(shops + more), "group_by := ['shop']") for more in ([], [strays]))
    assert found.forecast.tolist() == clean.forecast.tolist()
    assert set(found.status) == {"stray_date"}


WEEK = np.array([1, 1, 1.1, 1.1, 1.3, 0.6, 0.4])


@pytest.mark.parametrize(
    ("days", "factor"), [([50], 20), ([69], 20), (range(40, 52), 0), ([68, 69], 0)]
)
def test_a_spike_or_an_outage_spoils_no_weekday(ask, days, factor):
    y = 1000 * np.resize(WEEK, 70) * noise(70)
    y[list(days)] *= factor
    assert ask(table(y)).forecast.tolist() == pytest.approx(1000 * WEEK, rel=0.05)


def test_closed_weekdays_stay_closed_and_a_stopped_series_stays_stopped(ask):
    y = 100 * noise(70) * np.resize([1, 1, 1, 1, 1, 0, 0], 70)
    assert ask(table(y)).forecast.tolist() == pytest.approx([100] * 5 + [0, 0], rel=0.04)
    assert ask(table([*y, *[0] * 14])).forecast.tolist() == [0] * 7


def test_a_new_level_is_followed(ask):
    assert ask(
        table(noise(100) * np.where(np.arange(100) < 90, 100, 200))
    ).forecast.tolist() == pytest.approx([200] * 7, rel=0.06)


def test_hours_have_a_day_and_a_week(ask):
    hours = np.arange(24 * 42)
    truth = 100 * (1.5 + np.sin(hours * np.pi / 12)) * np.resize(WEEK.repeat(24), len(hours))
    found = ask(table(truth[:-168] * noise(len(hours) - 168), "h"), "horizon := 168")
    assert found.forecast.tolist() == pytest.approx(truth[-168:], rel=0.12)
    assert "season 24, season 168" in found.fitted_model[0]


def test_the_year_the_month_holidays_and_a_regressor_are_found(ask):
    days = pd.date_range("2021-01-01", "2024-12-31")
    promoted = np.random.default_rng(1).random(len(days)) < 0.1
    is_holiday = days.isin(pd.to_datetime(list(holidays.US(years=range(2021, 2025)))))
    truth = 1000 * WEEK[days.day_of_week] * (1 + 0.3 * np.sin(days.day_of_year / 58.1))
    truth = np.array(
        truth * np.where(days.day == 1, 2, 1) * np.where(is_holiday, 0.3, 1) * (1 + 0.5 * promoted)
    )
    y = np.where(np.arange(len(days)) < len(days) - 90, truth * noise(len(days)), np.nan)
    options = "horizon := {}, holidays := 'us', regressors := ['promoted']"
    given = table(y, start=days[0], promoted=promoted)
    found = ask(given, options.format(90))
    assert found.forecast.tolist() == pytest.approx(truth[-90:], rel=0.1)
    assert set(ask(given, options.format(91)).status) == {"regressors_unknown"}


def test_sparse_demand_gets_its_mean(ask):
    rng = np.random.default_rng(0)
    first = ask(table((rng.random(400) < 0.15) * rng.poisson(8, 400))).iloc[0]
    assert first.forecast == pytest.approx(1.2, abs=0.5)
    assert (first.lower_bound, first.typical, first.fitted_model[:18]) == (
        0,
        0,
        "auto: intermittent",
    )


@pytest.mark.parametrize("model", MODELS)
def test_an_expectation_knows_neither_its_point_nor_any_later(ask, model):
    y = np.round(100 * (1.5 + np.sin(np.arange(130) * np.pi / 12)) * noise(130, 0.05))
    changed = np.concatenate([y[:100], 3 * y[100:]])
    before, after = (
        ask(table(each, "h"), f"model := '{model}'", "anomalies") for each in (y, changed)
    )
    judged = ["expected", "lower_bound", "upper_bound"]
    assert_allclose(before[judged][:101], after[judged][:101], rtol=1e-9)
    assert after.is_anomaly[100]
    assert after.status[0] == "too_short"


@pytest.mark.parametrize("model", ["auto", "holt_winters"])
def test_bounds_follow_the_level(ask, model):
    rhythm = 1 + 0.9 * np.sin(np.arange(2400) * np.pi / 12)
    found = ask(table(100 * rhythm * noise(2400, 0.15), "h"), f"model := '{model}'", "anomalies")
    flagged = found.is_anomaly.fillna(False).astype(bool)
    assert 0.003 < flagged.mean() < 0.02
    assert max(flagged[rhythm > 1.7].mean(), flagged[rhythm < 0.3].mean()) < 0.035


def test_the_first_of_the_month_stops_being_an_anomaly(ask):
    given = table(1000 * noise(366))
    given.loc[given.t.dt.day == 1, "y"] *= 3
    found = ask(given, "level := 99.9", "anomalies")
    assert found.period[found.is_anomaly.fillna(False).astype(bool)].max() < pd.Timestamp(
        "2024-04-02"
    )
