from collections import Counter
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
import yaml
from statsmodels.stats.diagnostic import acorr_ljungbox
from statsmodels.tsa.stattools import acf, adfuller

from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.window import Window
from support import build, job_log, rows, value

LOG = job_log("a", 160) + job_log("young", 4, first_hour=156)
ZONE = "Asia/Kathmandu"
A = "job_id = 'a' and metric = 'tasks'"


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explored")
    return build(folder, LOG, None, "--selector", "everything", metrics="tasks", timezone=ZONE)


@pytest.fixture(scope="module")
def hourly(con):
    return con.sql("from job_hourly where job_id = 'a' and is_complete order by hour_at").df()


def test_hours_and_days_are_the_users_own(con):
    local = [
        task["submitted_at"].astimezone(ZoneInfo(ZONE)) for task in LOG if task["job_id"] == "a"
    ]
    found = rows(
        con, "select (weekday_number, local_hour), tasks from busiest_times where job_id = 'a'"
    )
    assert dict(found) == Counter((time.isoweekday(), time.hour) for time in local)
    assert dict(rows(con, "select work_date, tasks from job_daily where job_id = 'a'")) == Counter(
        time.date() for time in local
    )
    assert value(con, "select sum(joined) from job_daily where job_id = 'a'") == 12


def test_statistics_are_those_of_the_hourly_series(con, hourly):
    y = hourly.tasks.astype(float)
    adf = value(con, f"select statistic from stationarity_tests where {A} and differences = 1")
    assert adf == pytest.approx(adfuller(y.diff().dropna(), result_object=False)[0])
    ours = value(
        con,
        f"select list(acf order by lag_hours) from autocorrelations where {A} and differences = 0",
    )
    assert ours == pytest.approx(acf(y, nlags=48)[1:])
    lagged = value(
        con, f"select correlation from lag_correlations where {A} and factor = 'contributors'"
    )
    assert lagged == pytest.approx(y.corr(hourly.contributors.shift(24)), abs=1e-6)
    rolling = value(
        con, f"select list(rolling_deviation order by hour_at) from job_decomposition where {A}"
    )
    np.testing.assert_allclose(np.array(rolling, dtype=float), y.rolling(24).std())
    errors = forecast("holt_winters", Window(y.to_numpy(), 1, 24)).forecast.fit.errors
    ljung_box = value(
        con, f"select ljung_box from residual_diagnostics where {A} and model = 'holt_winters'"
    )
    assert ljung_box == pytest.approx(acorr_ljungbox(pd.Series(errors), [24]).lb_stat.item())


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("job_decomposition", "trend"),
        ("stationarity_tests", "p_value"),
        ("autocorrelations", "acf"),
        ("lag_correlations", "correlation"),
        ("residual_diagnostics", "ljung_box_p"),
    ],
)
def test_a_short_series_gets_a_null_and_a_reason(con, table, column):
    assert rows(con, f"select distinct {column}, reason from {table} where job_id = 'young'") == [
        (None, "too_short")
    ]


def test_the_order_search_narrows_by_stage_and_its_winner_builds(con, tmp_path):
    stages = rows(
        con, "select stage, count(*), arg_min(place, aic) from order_search group by 1 order by 2"
    )
    assert stages == [("regressors", 7, 1), ("seasonal_order", 9, 1), ("order", 64, 1)]
    assert (
        value(
            con,
            "select count(distinct sarima_order) from order_search where stage != 'order' or place = 1",
        )
        == 1
    )
    winner = yaml.safe_load(value(con, "select vars from order_search where is_winner"))
    options = {name.removeprefix("crowdcast_"): setting for name, setting in winner.items()}
    built = build(tmp_path, LOG, models="sarimax", metrics="tasks", **options)
    (p, _, q), (seasonal_p, _, seasonal_q), regressors = winner.values()
    n_parameters = value(built, f"select cardinality(parameters) from model_fits where {A}")
    assert n_parameters == p + q + seasonal_p + seasonal_q + len(regressors) + 1
    assert ("autocorrelations",) not in rows(built, "show tables")
