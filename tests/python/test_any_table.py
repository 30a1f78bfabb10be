from datetime import datetime

import duckdb
import numpy as np
import pytest
from numpy.testing import assert_allclose
from statsmodels.datasets import co2
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from statsmodels.tsa.seasonal import seasonal_decompose

import crowdcast
from support import rows, value


@pytest.fixture(scope="module")
def con():
    con = duckdb.connect()
    crowdcast.register(con)
    monthly = co2.load_pandas().data.resample("MS").mean()["1965":].reset_index(names="month")
    con.register("monthly", monthly)
    con.execute("""
        create table co2 as from monthly;
        create table "odd table" as from (values
            ('a', date '2024-01-01', -2), ('a', '2024-01-01', -3), ('a', '2024-01-03', -1),
            (null, '2024-01-04', 8)
        ) as given("the store", "it's day", amount);
    """)
    return con


CO2 = "'co2', 'month', 'co2', grain := 'month'"
ODD = """'"odd table"', 'it''s day', 'amount', group_by := ['the store']"""


def test_mauna_loa_co2_is_forecast_as_statsmodels_does(con):
    y = np.array(value(con, "select list(co2 order by month) from co2"))
    model = ExponentialSmoothing(
        y, trend="add", damped_trend=True, seasonal="add", seasonal_periods=12
    )
    ours = rows(
        con,
        f"select forecast_at, forecast from crowdcast_forecast_table({CO2}, model := 'holt_winters') order by 1",
    )
    assert [time for time, _ in ours] == [datetime(2002, month, 1) for month in range(1, 13)]
    theirs = model.fit()
    assert (
        value(
            con, "select crowdcast_fit(list(co2 order by month), 'holt_winters', 12).sse from co2"
        )
        <= theirs.sse
    )
    assert_allclose([mean for _, mean in ours], theirs.forecast(12), atol=0.5)


def test_evaluation_scores_the_backtest(con):
    forecast, actual = np.array(
        rows(con, f"select forecast, actual from crowdcast_backtest_table({CO2})")
    ).T
    assert len(actual) == 36
    ((mae, rmse, mape, coverage),) = rows(
        con, f"select mae, rmse, mape, coverage from crowdcast_evaluate_table({CO2})"
    )
    error = np.abs(forecast - actual)
    assert (mae, rmse, mape) == pytest.approx(
        (error.mean(), np.sqrt((error**2).mean()), 100 * (error / actual).mean())
    )
    assert mae < 0.6 < coverage


def test_a_backtest_is_the_forecast_from_before_its_cutoff(con):
    backtest = f"select forecast from crowdcast_backtest_table({CO2}) where cutoff_at = '2000-01-01' order by horizon"
    forecast = f"select forecast from crowdcast_forecast_table({CO2}, before := '2000-01-01') order by horizon"
    assert rows(con, backtest) == rows(con, forecast) != []


def test_decomposition_is_statsmodels(con):
    query = f"select actual, trend, seasonal from crowdcast_decompose_table({CO2}) order by period"
    actual, trend, seasonal = np.array(rows(con, query), dtype=float).T
    parts = seasonal_decompose(actual, period=12)
    assert_allclose([trend, seasonal], [parts.trend, parts.seasonal])
    assert rows(con, f"select distinct trend, reason from crowdcast_decompose_table({ODD})") == [
        (None, "too_short")
    ]


def test_a_spike_is_an_anomaly_and_the_value_after_it_is_not(con):
    con.execute(
        "create table spiked as select month, co2 + if(month = '1990-06-01', 9, 0) as co2 from co2"
    )
    query = "select period from crowdcast_anomalies_table('spiked', 'month', 'co2', grain := 'month') where is_anomaly"
    found = [period for (period,) in rows(con, query)]
    assert datetime(1990, 6, 1) in found
    assert datetime(1990, 7, 1) not in found
    assert len(found) <= 10


@pytest.mark.parametrize(
    ("fill", "expected"),
    [("zero", [-5, 0, -1, 0]), ("previous", [-5, -5, -1, -1]), ("interpolate", [-5, None, -1])],
)
def test_gaps_are_filled_as_told(con, fill, expected):
    query = f"from crowdcast_decompose_table({ODD}, fill := '{fill}') where \"the store\" = 'a'"
    assert value(con, f"select list(actual order by period) from ({query})") == expected


def test_negative_values_and_null_groups_are_forecast(con):
    query = f"from crowdcast_forecast_table({ODD}, fill := 'interpolate', horizon := 1)"
    assert rows(con, f'select "the store", forecast from ({query}) order by 1') == [
        ("a", -1),
        (None, 8),
    ]


def test_days_are_those_of_the_given_zone(con):
    con.execute("create table late as select timestamptz '2024-03-01 23:00+00' as moment, 1 as n")
    query = "select period from crowdcast_decompose_table('late', 'moment', 'n', timezone := '{}')"
    assert [value(con, query.format(zone)).day for zone in ("UTC", "Asia/Tokyo")] == [1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("level := 0.8", "such as 80"),
        ("grain := 'decade'", "grain must be"),
        ("holidays := 'XX'", "holidays must be"),
        ("regressors := ['price']", "price"),
        ("fill := 'mean'", "fill must be"),
        ("group_by := ['shop']", "shop"),
    ],
)
def test_a_wrong_option_is_named(con, options, message):
    with pytest.raises(duckdb.Error, match=message):
        rows(con, f"from crowdcast_forecast_table('co2', 'month', 'co2', {options})")
