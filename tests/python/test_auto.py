"""auto's distribution on its own, and in the demo's tables."""

import json
import math
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from crowdcast_udfs.auto.distribution import distributions
from crowdcast_udfs.auto.fitted import SHIPPED, StaleCoefficientsError
from crowdcast_udfs.auto.outlook import draw, outlooks
from crowdcast_udfs.auto.situation import DaysOff, Question, Record, Situation, Timesheet
from crowdcast_udfs.planning.alignment import joint_order
from crowdcast_udfs.planning.terms import Terms
from support import START, daily_counts, rows, value

NOW = START.timestamp()
OFFICE_WEEK = ([0] * 9 + [40] * 8 + [0] * 7) * 5 + [0] * 48


def situation(tasks, left=math.nan, people=0, minutes=0, zone="UTC", day_off=None):
    """The tasks of each hour are shared evenly among `people`, if there are any."""
    tasks, cutoff = np.array(tasks, dtype=float), NOW + 60 * minutes
    entries = [
        (person, ago, share, share, 1, 60, 3500)
        for ago, count in enumerate(tasks[::-1][:1008].tolist(), start=1)
        for person in range(people)
        if (share := int(count + person) // people)
    ]
    sheet = Timesheet(*np.array(entries, np.int32).reshape(-1, 7).T.copy())
    days = [] if day_off is None else [(-1, 0, *[NOW // 86400 + day_off] * 2)]
    days_off = DaysOff(*np.array(days, np.int32).reshape(-1, 4).T.copy(), np.zeros(len(days)))
    record = Record(
        cutoff, cutoff, NOW - 3600.0 * len(tasks), float(tasks.sum()), float(left), tasks=tasks
    )
    return Situation(record, zone, "", sheet, days_off)


def ask(known, horizon=24, **question):
    (outlook,) = outlooks([known], [Question(horizon, **question)])
    assert not outlook.has_failed
    return outlook


situations = st.builds(
    situation,
    tasks=st.lists(st.integers(0, 3) | st.integers(0, 100_000), max_size=120)
    | st.integers(1, 500).map(lambda hours: (3 * OFFICE_WEEK)[:hours]),
    left=st.integers(1, 50) | st.integers(1, 20_000) | st.integers(1, 10**8),
    people=st.integers(0, 6),
    minutes=st.integers(0, 59),
    zone=st.sampled_from(["UTC", "Asia/Kolkata", "America/New_York", "Pacific/Auckland"]),
    day_off=st.none() | st.integers(-3, 10),
)


@given(
    situations, st.lists(st.floats(0, 11), min_size=1, max_size=8), st.none() | st.floats(0, 500)
)
def test_finishing_by_a_time_is_the_total_by_then_reaching_the_work_left(known, log_hours, closes):
    closing = math.nan if closes is None else known.record.cutoff + 3600 * closes
    (found,) = distributions([known], [closing])
    moments = known.record.cutoff + 3600 * np.exp(np.sort(log_hours)) - 3599.5
    totals = found.totals(moments)
    assert ((totals == known.record.tasks_left) == (found.finishes() <= moments[:, None])).all()
    assert (np.diff(totals, axis=0, prepend=0) >= 0).all()
    assert (totals == np.round(totals)).all()


@given(situations, st.integers(1, 400), st.integers(1, 99))
def test_every_figure_agrees_with_the_others(known, horizon, level):
    cutoff, left = known.record.cutoff, known.record.tasks_left
    end = NOW + 3600 * horizon
    found = ask(
        known,
        horizon,
        level=level,
        today=cutoff,
        check_from=cutoff,
        check_until=end,
        check_tasks=left,
    )
    mean, lower, upper = found.totals
    assert found.coming.sum() == pytest.approx(mean[0]) == found.check.expected
    assert ((lower >= 0) & (lower <= mean) & (mean <= upper) & (upper <= left)).all()
    assert mean[1:15].sum() <= mean[15:].sum() * (1 + 1e-9) <= left * (1 + 1e-6)
    assert (found.tasks.lower <= found.tasks.typical).all()
    assert (found.tasks.typical <= np.minimum(found.tasks.upper, found.tasks.mean)).all()
    for chance, finish in zip((0.1, 0.5, 0.8, 0.9), found.finishes, strict=True):
        assert (found.check.chance >= chance) == (finish <= end)


@given(st.lists(situations, min_size=2, max_size=4))
def test_a_forecast_depends_neither_on_its_batch_nor_on_the_horizon(several):
    together = outlooks(several, [Question(24)] * len(several))
    for known, first in zip(several, together, strict=True):
        alone = ask(known, 100)
        assert first.coming.tolist() == alone.coming[:24].tolist()
        assert first.finishes.tolist() == alone.finishes.tolist()


@pytest.mark.parametrize("level", [3, 100, 100_000])
def test_a_steady_rhythm_is_continued_at_any_scale(level):
    coming = ask(situation(daily_counts(24 * 14, level=level))).coming
    assert coming.sum() == pytest.approx(24 * level, rel=0.25)
    assert np.corrcoef(coming, np.sin(np.arange(24) * 2 * np.pi / 24))[0, 1] > 0.8


@pytest.mark.parametrize("people", [0, 5])
def test_office_hours_are_kept_with_or_without_names(people):
    weeks = np.random.default_rng(0).poisson(OFFICE_WEEK * 5)
    thursday, saturday, monday = (
        ask(situation(weeks[: 24 * days], people=people)).coming.sum() for days in (24, 26, 28)
    )
    assert (thursday, monday) == pytest.approx((320, 320), rel=0.1)
    assert saturday < 10


def test_ranges_follow_the_record():
    steady = np.random.default_rng(0).poisson(OFFICE_WEEK * 4)
    erratic = steady * np.repeat(np.random.default_rng(1).choice([0, 0, 1, 3], 28 * 6), 4)
    widths = []
    for tasks in (steady, erratic):
        early, *_, late = ask(situation(tasks, left=5000, people=5)).finishes - NOW
        widths.append(late / early)
    assert widths[0] < 1.4 < widths[1]


@pytest.mark.parametrize("people", [0, 5])
def test_nothing_is_forecast_on_a_day_off_or_after_closing(people):
    known = situation(daily_counts(100), people=people, day_off=1)
    coming = ask(known, 96, closes=NOW + 3600 * 60).coming
    assert coming[:24].all() and coming[48:60].all()
    assert not coming[24:48].any() and not coming[60:].any()


def test_a_three_hour_old_job_is_forecast_on_its_own_scale():
    small, large = (ask(situation([n, n, n], left=200 * n)).coming.sum() for n in (10, 500))
    assert 240 / 3 < small < 240 * 3
    assert 20 < large / small < 100


def test_a_long_silence_is_expected_to_go_on():
    assert ask(situation([50] * 48 + [0] * 200)).tasks.typical.max() < 1


def test_a_higher_level_gives_wider_bounds():
    totals = [
        ask(situation(daily_counts(100, level=50)), level=level).totals for level in (50, 80, 99)
    ]
    assert totals[0].upper < totals[1].upper < totals[2].upper
    assert totals[0].lower > totals[1].lower > totals[2].lower


def test_coefficients_for_other_features_are_refused(tmp_path, monkeypatch):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    stored = json.loads((tmp_path / "crowd.json").read_text())
    stored["features"]["job"].reverse()
    (tmp_path / "crowd.json").write_text(json.dumps(stored))
    monkeypatch.setenv("CROWDCAST_COEFFICIENTS", str(tmp_path))
    with pytest.raises(StaleCoefficientsError, match="fitted for other features"):
        ask(situation([1, 2, 3]))


@pytest.mark.parametrize("correlation", [0, 0.5, 0.95])
def test_joint_paths_have_the_stated_correlation(correlation):
    (alone,) = draw([situation(daily_counts(200, level=50))], [Question()])
    day = alone.efforts(np.array([25.0]))[:, 0]
    orders = [joint_order(alone, Terms(str(job), correlation=correlation)) for job in range(20)]
    assert all(sorted(order) == list(range(len(day))) for order in orders)
    found = spearmanr([day[order] for order in orders], axis=1).statistic
    assert found[np.triu_indices(20, 1)].mean() == pytest.approx(correlation, abs=0.06)


def test_the_tables_tell_one_story(demo):
    def totals(column, table):
        return dict(rows(demo, f"select job_id, sum({column}) from {table} group by 1"))

    hourly = totals("tasks", "forecasts")
    assert len(hourly) == 6
    assert hourly == pytest.approx(totals("forecast", "job_outlook where metric = 'tasks'"))
    already = totals("tasks", "job_hourly where not is_complete")
    whole_hours = totals("forecast", "job_forecasts where metric = 'tasks' and model = 'auto'")
    assert whole_hours == pytest.approx({job: hourly[job] + already[job] for job in hourly})
    assert totals("tasks", "forecasts where forecast_at < '2025-03-15'") == pytest.approx(
        totals("tasks", "daily_forecasts where starts_on = '2025-03-14' and job_id != 'news-04'")
    )
    next_week = totals(
        "tasks", "daily_forecasts where starts_on between '2025-03-17' and '2025-03-23'"
    )
    assert next_week == pytest.approx(
        totals("tasks", "weekly_forecasts where starts_on = '2025-03-17'")
    )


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
