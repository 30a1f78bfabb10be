"""The throughput model on its own, and in the demo's tables."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdcast_udfs.auto.totals import PERCENTILE_SCORES, sum_bounds
from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.window import Crowd, Window
from support import daily_counts, rows, value


def run_auto(tasks, horizon=24, level=80, **context):
    tasks = np.array(tasks, dtype=float)
    outcome = forecast("auto", Window(tasks, horizon, 24, level, crowd=Crowd(tasks, **context)))
    assert (outcome.fitted_model, outcome.status) == ("auto", "ok")
    return outcome.forecast


@given(
    tasks=st.lists(st.integers(0, 3) | st.integers(0, 100_000), max_size=120),
    left=st.integers(-5, 50) | st.integers(0, 10**8),
    horizon=st.integers(1, 400),
    level=st.integers(1, 99),
)
def test_it_never_forecasts_more_than_is_left(tasks, left, horizon, level):
    result = run_auto(tasks, horizon, level, tasks_left=float(left))
    most = max(left, 0) * (1 + 1e-9)
    assert result.typical.sum() <= result.mean.sum() <= most
    assert result.total.lower <= result.mean.sum() <= result.total.upper <= most
    assert (result.lower <= result.typical).all()
    assert (result.typical <= result.upper).all()
    assert result.upper.max() <= most


@pytest.mark.parametrize("level", [3, 100, 100_000])
def test_a_steady_rhythm_is_continued_at_any_scale(level):
    series = daily_counts(24 * 15, level=level)
    result = run_auto(series[:-24])
    assert result.mean.sum() == pytest.approx(24 * level, rel=0.3)
    assert np.corrcoef(result.mean, np.sin(np.arange(24) * 2 * np.pi / 24))[0, 1] > 0.8


def test_a_team_that_keeps_office_hours_is_not_expected_at_the_weekend():
    day = [0] * 9 + [40] * 8 + [0] * 7
    weeks = np.random.default_rng(0).poisson((day * 5 + [0] * 48) * 5)
    thursday, saturday, monday = (run_auto(weeks[: 24 * days]).mean.sum() for days in (24, 26, 28))
    assert thursday == pytest.approx(320, rel=0.3)
    assert monday == pytest.approx(320, rel=0.4)
    assert saturday < 120


def test_a_three_hour_old_job_is_forecast_on_its_own_scale():
    small, large = (run_auto([n, n, n], tasks_left=200.0 * n).mean.sum() for n in (10, 500))
    assert 240 / 3 < small < 240 * 3  # a slow start on a large job usually picks up
    assert 20 < large / small < 100


def test_a_long_silence_is_expected_to_go_on():
    assert run_auto([50] * 48 + [0] * 200).typical.max() < 1


def test_a_higher_level_gives_wider_bounds():
    widths = [run_auto(daily_counts(100, level=50), level=level).total for level in (50, 80, 99)]
    assert widths[0].upper < widths[1].upper < widths[2].upper
    assert widths[0].lower > widths[1].lower > widths[2].lower


def test_bounds_of_a_sum_match_the_normal_formula():
    lower, upper = sum_bounds([100 + 10 * PERCENTILE_SCORES] * 4, 80)
    margin = 1.2816 * 10 * (4 + 4 * 3 * 0.5) ** 0.5
    assert (lower, upper) == pytest.approx((400 - margin, 400 + margin), abs=3)


def test_the_tables_tell_one_story(demo):
    totals = "select job_id, round(sum({}), 6) from {} group by 1 order by 1"
    hourly = rows(demo, totals.format("tasks", "forecasts"))
    assert len(hourly) == 4
    assert hourly == rows(demo, totals.format("forecast", "job_outlook where metric = 'tasks'"))
    long_form = "job_forecasts where metric = 'tasks' and model = 'auto'"
    assert hourly == rows(demo, totals.format("forecast", long_form))


def test_totals_have_narrower_bounds_than_their_parts(demo):
    width = "select sum(upper_bound - lower_bound) from {} and metric = 'tasks'"
    tables = (
        "job_forecasts where model = 'auto'",
        "job_outlook where true",
        "platform_outlook where true",
    )
    hourly, by_job, platform = (value(demo, width.format(table)) for table in tables)
    assert hourly > by_job > platform > 0


def test_it_beats_the_other_models_on_the_demo(demo):
    assert rows(
        demo, "select distinct arg_min(model, rmsle) from forecast_accuracy group by metric"
    ) == [("auto",)]


def test_no_bound_is_a_negative_zero(demo):
    for table in ("job_outlook", "platform_outlook", "job_forecasts"):
        assert not rows(demo, f"from {table} where lower_bound = 0 and signbit(lower_bound)")


@pytest.mark.parametrize("left", [200.0, 1600.0])
def test_the_total_of_a_perfectly_steady_job_lies_inside_its_bounds(left):
    tasks = np.full(100, 4.0)
    result = run_auto(tasks, contributors=np.full(100, 3.0), joiners=np.zeros(100), tasks_left=left)
    assert result.total.percentiles[9] < result.mean.sum() < result.total.percentiles[89]
    assert result.total.lower <= 96 <= result.total.upper


def test_the_total_of_a_job_about_to_finish_reaches_what_is_left():
    assert run_auto([40] * 30, tasks_left=25.0).total.upper == pytest.approx(25)
