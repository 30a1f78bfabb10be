import numpy as np
import pytest

from support import at, build, job_log, rows, value


def steady_job(job_id, first_hour, tokens_per_minute):
    task = {"job_id": job_id, "n_tokens": tokens_per_minute, "time_on_task_ms": 60_000}
    return [task | {"submitted_at": at(first_hour + n / 10)} for n in range(20)]


def test_effort_formula_is_fitted_on_earlier_jobs_with_either_sign(tmp_path):
    entities = {"j0": 4, "j1": 0, "j2": 10, "j3": 20, "j4": 15}
    log = [
        row
        for number, (job_id, count) in enumerate(entities.items())
        for row in steady_job(job_id, 10 * number, 100 - 2.5 * count)
    ]
    jobs = [
        {"job_id": job_id, "n_entities": count, "target_tasks": 20}
        for job_id, count in entities.items()
    ]
    jobs.append({"job_id": "planned", "n_entities": 8, "target_tokens": 48_000})
    con = build(tmp_path, log, jobs, models=["persistence"])
    query = """
        select speed_a, speed_b, estimated_hours from job_effort
        where model = 'thesis' and job_id = '{}'
    """
    assert rows(con, query.format("j0")) == [
        (65, 0.85, pytest.approx(20 * 90 / (65 + 0.85 * 4) / 60))
    ]
    assert rows(con, query.format("j4"))[0] == pytest.approx((100, -2.5, 20 / 60), rel=0.01)
    assert rows(con, query.format("planned"))[0] == pytest.approx((100, -2.5, 10), rel=0.01)


@pytest.fixture(scope="module")
def preset(tmp_path_factory):
    log = job_log("a", 225)
    odd = {
        "slow": {"time_on_task_ms": 601_000},
        "fast": {"time_on_task_ms": 13_000},
        "instant": {"time_on_task_ms": 0},
        "negative": {"time_on_task_ms": -1},
        "untimed": {"time_on_task_ms": None},
        "empty": {"n_tokens": 0},
        "kept": {"time_on_task_ms": 600_000},
    }
    log += [log[3] | {"task_id": name} | change for name, change in odd.items()]
    log += [
        log[3] | {"job_id": "b", "task_id": f"b{n}", "time_on_task_ms": ms}
        for n, ms in enumerate([60_000, None, None])
    ]
    return build(tmp_path_factory.mktemp("thesis"), log, preset="thesis")


def test_the_preset_applies_the_papers_filters(preset):
    assert dict(rows(preset, "select task_id, reason from rejected_tasks")) == {
        "slow": "thesis_too_slow",
        "fast": "thesis_too_fast",
        "instant": "thesis_too_fast",
        "negative": "thesis_negative_duration",
        "untimed": "thesis_missing_duration",
        "empty": "thesis_empty_text",
        **{f"b{n}": "thesis_untimed_job" for n in range(3)},
    }


@pytest.mark.parametrize(("split", "cutoffs"), [("validation", [50, 100, 150]), ("test", [200])])
@pytest.mark.parametrize("horizon", [1, 24])
def test_the_papers_tables_follow_its_splits(preset, split, cutoffs, horizon):
    y = np.array(
        value(preset, "select list(hours order by hour_at) from job_hourly where is_complete")
    )
    assert len(y) == 224
    where = f"metric = 'hours' and split = '{split}' and horizon = {horizon}"
    mae = np.mean([np.abs(y[cut : cut + horizon] - y[cut - 1]).mean() for cut in cutoffs])
    found = rows(
        preset, f"select n_folds, mae from thesis_results where {where} and model = 'persistence'"
    )
    assert found == [(len(cutoffs), pytest.approx(mae, abs=1e-6))]
    fit = "select crowdcast_fit(?, 'sarima', 24).aic"
    aic = np.mean([preset.execute(fit, [list(y[:cut])]).fetchone()[0] for cut in cutoffs])
    assert value(
        preset, f"select aic from thesis_results where {where} and model = 'sarima'"
    ) == pytest.approx(aic)
