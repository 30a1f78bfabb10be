"""Finish times, effort, costs and alerts, on jobs whose truth is plain."""

import pytest

from support import at, build, job_log, rows, value

NOW = 400


def steady(job_id, first_hour, hours, seconds=60, per_hour=10, people=10, **columns):
    return [
        {
            "job_id": job_id,
            "submitted_at": at(first_hour + (number + 1) / per_hour),
            "contributor_id": f"{job_id}-{number % people}",
            "time_on_task_ms": 1000 * seconds,
            **columns,
        }
        for number in range(hours * per_hour)
    ]


RUSHED = steady("rushed", NOW - 30, 30)
for task in RUSHED[::4]:
    task["time_on_task_ms"] = 900
LOG = [
    *(task for n in range(4) for task in steady(f"past{n}", 60 * n, 50, seconds=120)),
    *steady("healthy", NOW - 50, 50, reward=0.25),
    *steady("late", NOW - 200, 200),
    *steady("overdue", NOW - 50, 50),
    *steady("untargeted", NOW - 50, 50),
    *steady("stalled", NOW - 122, 100, per_hour=40),
    *steady("solo", NOW - 50, 50, people=1),
    *steady("carried", NOW - 50, 50, per_hour=8, people=1),
    *steady("carried", NOW - 50, 50, per_hour=2, people=5),
    *steady("cheap", NOW - 50, 50, reward=0.05),
    *steady("slower_than_its_type", NOW - 20, 20, seconds=300),
    *RUSHED,
    *job_log("three_hours", 3, first_hour=NOW - 3),
]
JOBS = [
    *({"job_id": f"past{n}", "job_type": "known", "target_tasks": 500} for n in range(4)),
    {"job_id": "healthy", "target_tasks": 1000, "deadline_at": at(NOW + 2000)},
    {"job_id": "late", "target_tasks": 2500, "deadline_at": at(NOW + 25), "hourly_rate": 20},
    {"job_id": "overdue", "target_tasks": 1000, "deadline_at": at(NOW - 1)},
    {"job_id": "slower_than_its_type", "job_type": "known", "target_tasks": 500},
    {"job_id": "three_hours", "target_tasks": 5000},
    {"job_id": "next", "job_type": "known", "target_tasks": 500, "created_at": at(NOW + 100)},
    {"job_id": "novel", "job_type": "new", "target_tasks": 500, "reward": 0.001},
]


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    return build(folder, LOG, JOBS, as_of=at(NOW), fair_wage=12, models=["auto"])


def row(con, table, job_id, where="true"):
    cursor = con.execute(f"from {table} where job_id = ? and {where}", [job_id])
    return dict(zip((column[0] for column in cursor.description), cursor.fetchone(), strict=True))


def test_a_steady_job_finishes_about_when_its_pace_says(con):
    job = row(con, "job_completion", "healthy")
    assert job["finish_p10"] < at(NOW + 50) < job["finish_p90"] < at(NOW + 500)
    assert job["deadline_probability"] > 0.95
    assert (job["progress"], job["extra_contributors"]) == (0.5, 0)


def test_a_tight_deadline_needs_more_people(con):
    job = row(con, "job_completion", "late")
    assert job["deadline_probability"] < 0.3
    assert job["daily_contributors"] == 10
    assert 10 <= job["extra_contributors"] <= 13
    overdue = row(con, "job_completion", "overdue")
    assert (overdue["deadline_probability"], overdue["extra_contributors"]) == (0, None)


def test_a_job_without_a_target_gets_no_date(con):
    job = row(con, "job_completion", "untargeted")
    assert (job["basis"], job["finish_p50"]) == ("no_target", None)


def test_a_planned_job_takes_as_long_as_its_type_did(con):
    job = row(con, "job_completion", "next")
    assert (job["basis"], job["cutoff_at"]) == ("earlier_jobs", at(NOW + 100))
    assert at(NOW + 135) < job["finish_p50"] < at(NOW + 175)
    assert row(con, "job_completion", "novel")["basis"] == "size_alone"


def test_completion_backtests_stand_beside_the_linear_pace(con):
    linear = row(con, "completion_backtests", "past0", "model = 'linear_pace' and progress = 0.5")
    assert (linear["cutoff_at"], linear["finished_at"]) == (at(25), at(50))
    assert linear["finish_p50"] == at(25 + 24.9)
    assert value(con, "select count(*) from completion_backtests") == 4 * 3 * 2


def test_effort_comes_from_the_type_and_is_refined_by_the_first_tasks(con):
    job = row(con, "job_effort", "slower_than_its_type", "model = 'auto'")
    assert job["estimated_hours"] == pytest.approx(500 * 120 / 3600, rel=0.1)
    assert job["estimated_p10"] < job["estimated_hours"] < job["estimated_p90"]
    assert job["refined_hours"] == pytest.approx(500 * 300 / 3600, rel=0.25)


def test_costs_and_wages(con):
    by_task = row(con, "job_costs", "healthy")
    assert (by_task["cost_so_far"], by_task["cost_to_finish"]) == (125, 125)
    assert (by_task["hourly_wage"], by_task["median_hourly_wage"]) == pytest.approx((15, 15))
    assert by_task["fair_reward"] == pytest.approx(0.2, rel=0.1)
    by_hour = row(con, "job_costs", "late")
    assert by_hour["cost_to_finish_p10"] < 500 / 60 * 20 < by_hour["cost_to_finish_p90"]
    assert row(con, "job_costs", "solo")["pay_basis"] == "unknown"


def test_each_alert_fires_where_it_should_and_nowhere_else(con):
    assert rows(con, "select job_id, alert from job_alerts order by all") == [
        ("carried", "dependent_on_one_contributor"),
        ("cheap", "pay_below_wage"),
        ("late", "deadline_at_risk"),
        ("overdue", "deadline_at_risk"),
        ("rushed", "implausibly_fast"),
        ("stalled", "stalled"),
    ]
    assert "22 hours" in row(con, "job_alerts", "stalled", "alert = 'stalled'")["message"]


def test_entities_and_language_are_learnt_from_earlier_jobs(tmp_path):
    traits = [(count, language) for count in (1, 15) for language in ("en", "de")] * 5
    jobs = [
        {"job_id": number, "n_entities": count, "language": language, "target_tasks": 200}
        for number, (count, language) in enumerate(traits)
    ]
    seconds = [
        40 * (1.8 if count > 1 else 1) * (1.4 if language == "de" else 1)
        for count, language in traits
    ]
    log = [
        task for n, each in enumerate(seconds) for task in steady(n, 10 * n, 2, each, per_hour=100)
    ]
    con = build(tmp_path, log, jobs, models=["persistence"])
    query = "select estimated_hours / effort_hours from job_effort where model = 'auto' and job_id::int >= 16"
    assert [ratio for (ratio,) in rows(con, query)] == pytest.approx([1] * 4, abs=0.2)
