from collections import Counter

import numpy as np
import pytest

from support import at, build, job_log, rows, value

LOG = job_log("long", 171, 1) + job_log("done", 98, 2) + job_log("young", 5, 3, first_hour=166)
JOBS = [{"job_id": "done", "target_tasks": sum(row["job_id"] == "done" for row in LOG)}]


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    return build(tmp_path_factory.mktemp("marts"), LOG, JOBS, backtest_windows=3)


def test_hourly_totals_match_the_log(con):
    log = [row for row in LOG if row["job_id"] == "long"]
    counts = Counter(row["submitted_at"].replace(minute=0, second=0, microsecond=0) for row in log)
    hourly = rows(con, "select hour_at, tasks from job_hourly where job_id = 'long' order by 1")
    assert hourly == [(at(hour), counts[at(hour)]) for hour in range(171)]
    totals = rows(
        con,
        """
        select cumulative_hours, cumulative_tasks, cumulative_tokens, cumulative_contributors
        from job_hourly where job_id = 'long' and job_hour = 170
        """,
    )
    hours = sum(row["time_on_task_ms"] for row in log) / 3.6e6
    assert totals == [(pytest.approx(hours), len(log), 50 * len(log), 12)]


def test_backtests_cover_the_latest_cutoffs_with_a_whole_horizon(con):
    assert rows(con, "select distinct job_id, cutoff_at from job_backtests order by all") == [
        ("done", at(50)),
        ("done", at(74)),
        ("long", at(98)),
        ("long", at(122)),
        ("long", at(146)),
    ]


def test_the_unfinished_hour_is_horizon_one(con):
    query = "select distinct job_id, cutoff_at, forecast_at from job_forecasts where horizon = 1"
    assert sorted(rows(con, query)) == [(job, at(170), at(170)) for job in ("long", "young")]


@pytest.mark.parametrize("model", ["persistence", "seasonal_naive", "holt_winters", "sarima"])
def test_marts_and_sql_function_agree(con, model):
    direct = value(
        con,
        f"""
        select crowdcast_forecast(list(hours order by hour_at), '{model}', 24, 24)
        from job_hourly where job_id = 'long' and is_complete
        """,
    )
    built = value(
        con,
        f"""
        select list(upper_bound order by horizon) from job_forecasts
        where job_id = 'long' and metric = 'hours' and model = '{model}'
        """,
    )
    assert built == [step["upper_bound"] for step in direct]


def test_sarimax_sees_contributors_from_24_hours_earlier(con):
    ((y, people),) = rows(
        con,
        """
        select list(tasks order by hour_at), list(contributors order by hour_at)
        from job_hourly where job_id = 'long' and is_complete
        """,
    )
    query = "select crowdcast_run_models(?, ['sarimax'], 24, 24, 80, ?)[1].run.fit.parameters"
    ((direct,),) = con.execute(query, [y, [[0] * 24 + people]]).fetchall()
    where = "job_id = 'long' and metric = 'tasks' and model = 'sarimax'"
    assert value(con, f"select parameters from model_fits where {where}") == direct
    assert "regressor_1" in direct


def test_accuracy_is_the_mean_over_jobs(con):
    where = "metric = 'tasks' and model = 'holt_winters'"
    jobs = rows(
        con, f"select list(typical), list(actual) from job_backtests where {where} group by job_id"
    )
    rmsle = np.mean([np.sqrt(np.mean((np.log1p(f) - np.log1p(y)) ** 2)) for f, y in jobs])
    assert value(con, f"select rmsle from forecast_accuracy where {where}") == pytest.approx(
        rmsle, abs=1e-6
    )
    baseline = "forecast_accuracy_by_job where model = 'persistence'"
    assert value(con, f"select distinct rmsle_vs_persistence from {baseline}") == 1


def test_vars_shape_the_forecasts(tmp_path):
    con = build(
        tmp_path,
        LOG,
        models="sarimax",
        metrics=["tasks"],
        horizon=40,
        history_hours=100,
        backtest_jobs=1,
        backtest_step=1,
        sarima_order=[1, 0, 0],
        sarima_seasonal_order=[0, 1, 1],
        sarimax_regressors=["tokens", "contributors"],
    )
    query = (
        "select metric, training_hours, map_keys(parameters) from model_fits where job_id = 'long'"
    )
    names = ["ar_1", "seasonal_ma_1", "regressor_1", "regressor_2", "sigma2"]
    assert rows(con, query) == [("tasks", 100, names)]
    assert value(con, "select max(horizon) from job_forecasts") == 40
    cutoffs = rows(con, "select job_id, cutoff_at from backtest_fits order by all")
    assert cutoffs == [("long", at(hour)) for hour in range(124, 131)]


def test_a_capped_history_is_the_latest_hours_at_every_cutoff(tmp_path):
    options = {"models": "sarimax", "metrics": "tasks", "backtest_windows": 999, "backtest_step": 5}
    con = build(tmp_path, job_log("a", 230), history_hours=60, **options)
    ((y, people),) = rows(
        con,
        "select list(tasks order by hour_at), list(contributors order by hour_at) from job_hourly",
    )
    query = "select crowdcast_run_models(?, ['sarimax'], 24, 24, 80, ?)[1].run.fit.sse"
    expected = [
        con.execute(
            query, [y[max(cut - 60, 0) : cut], [([0] * 24 + people)[max(cut - 60, 0) : cut + 24]]]
        ).fetchone()
        for cut in range(50, 206, 5)
    ]
    assert rows(con, "select sse from backtest_fits order by cutoff_at") == expected
