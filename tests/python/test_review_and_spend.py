"""Rejected work and money, on logs that can be added up by hand."""

from datetime import timedelta

import pytest

from steady import NOW, ZONE, team
from support import build, rows, value


def reviewed(job_id, status, **options):
    """`status` takes the task's number."""
    return [
        task
        | {
            "review_status": status(number),
            "reviewed_at": task["submitted_at"] + timedelta(minutes=1),
        }
        for number, task in enumerate(
            sorted(team(job_id, 11, **options), key=lambda task: task["submitted_at"])
        )
    ]


# Each job has 4,000 tasks: ten days of five people, with 5 minutes on task in every 6.
LOG = [
    *reviewed("fifth", lambda number: "accepted" if number % 5 else "Rejected"),
    *reviewed("marked", lambda number: None if number % 5 else "rejected"),
    *reviewed(
        "backlog",
        lambda number: None if number >= 2000 else "accepted" if number % 5 else "rejected",
    ),
    *(task | {"reviewed_at": None} for task in reviewed("all", lambda number: "rejected")),
    *(task | {"reward": "£0.50"} for name in ("pounds", "mixed") for task in team(name, 11)),
    *(task | {"time_on_task_ms": None} for task in team("slow", 11, size=1)[::10]),
    *(
        task
        for name in ("items", "on task", "at work", "euros", "unpriced")
        for task in team(name, 11)
    ),
    *(task | {"time_on_task_ms": None} for name in ("untimed", "bare") for task in team(name, 11)),
]
JOBS = [
    {"job_id": "fifth", "job_type": "hard", "target_tasks": 6400, "reward": 0.5, "budget": 3500},
    {"job_id": "next", "job_type": "hard", "target_tasks": 800, "reward": 1, "budget": 1200},
    {"job_id": "mixed", "target_tasks": 8000, "budget": "€100"},
    {"job_id": "slow", "target_tasks": 160, "hourly_rate": 12},
    {"job_id": "marked", "target_tasks": 6400},
    {"job_id": "backlog", "target_tasks": 6400},
    {"job_id": "all", "target_tasks": 4000},
    {
        "job_id": "items",
        "target_items": 2000,
        "labels_per_item": 3,
        "reward": 0.1,
        "fee_percent": "20%",
    },
    {
        "job_id": "on task",
        "target_tasks": 8000,
        "hourly_rate": 12,
        "budget": 8000,
        "fee_percent": 0,
    },
    {
        "job_id": "at work",
        "target_tasks": 8000,
        "hourly_rate": 12,
        "hourly_basis": "Paid hours",
        "fee_percent": 0,
    },
    {"job_id": "untimed", "target_tasks": 8000, "hourly_rate": 12, "fee_percent": 0},
    {"job_id": "bare", "target_tasks": 8000, "reward": 0.1},
    {"job_id": "euros", "target_tasks": 8000, "reward": "€0.01", "fee_percent": 10},
]


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    flags = ("--timezone", ZONE, "--as-of", NOW)
    return build(
        tmp_path_factory.mktemp("money"),
        LOG,
        JOBS,
        *flags,
        models="auto",
        currency="usd",
        fair_wage=5,
    )


def costs(con, job_id, columns):
    (found,) = rows(con, f"select {columns} from job_costs where job_id = '{job_id}'")
    return found


def test_rejected_work_is_effort_but_no_progress(con):
    query = "select status, n_tasks, n_counted, acceptance_rate, round(effort_hours) from jobs where job_id in ('all', 'fifth') order by job_id"
    assert rows(con, query) == [("running", 4000, 0, 0, 333), ("running", 4000, 3200, 0.8, 333)]
    assert rows(
        con, "select sum(n_rejected), count(*) from contributor_acceptance where job_id = 'fifth'"
    ) == [(800, 5)]


@pytest.mark.parametrize(
    ("job_id", "left", "rework"),
    [
        ("fifth", 3200, 800),
        ("marked", 3200, 800),
        ("backlog", 2800, 1200),
        ("next", 800, 200),
        ("items", 2000, 0),
    ],
)
def test_rework_is_expected(con, job_id, left, rework):
    query = f"select tasks_left, expected_rework from job_completion where job_id = '{job_id}'"
    assert rows(con, query) == [(left, pytest.approx(rework, abs=3))]


def test_rework_enters_the_finish_and_the_cost(con):
    assert value(
        con, "select strftime(finish_p50, '%m-%d') from job_completion where job_id = 'fifth'"
    ) in ("11-06", "11-09")
    assert costs(con, "fifth", "cost_so_far, cost_to_finish") == (2000, 2000)


def test_a_complete_mturk_batch_is_finished_and_its_rejections_are_unpaid(tmp_path):
    batch = [
        {
            "HITId": number // 2, "HITTypeId": "type", "AssignmentId": f"a{number}", "WorkerId": f"w{number % 2}",
            "MaxAssignments": 2, "Reward": "$0.50", "SubmitTime": f"Mon Jan 08 10:0{number}:00 PST 2024",
            "WorkTimeInSeconds": 30, "AssignmentStatus": "Approved" if number else "Rejected", "Answer.tone": "glad",
        }
        for number in range(6)
    ]  # fmt: skip
    con = build(tmp_path, batch, models="auto", fee_percent=20, quality=False)
    assert rows(con, "select status, cost_so_far, currency from job_costs") == [
        ("finished", 3, "USD")
    ]


@pytest.mark.parametrize(
    ("job_id", "so_far", "to_finish", "basis"),
    [
        ("items", 480, 240, "time_on_task"),
        ("on task", 4000, 4000, "time_on_task"),
        ("at work", 4790, 4790, "paid_hours"),
        ("untimed", 4800, 4800, "paid_hours"),
        ("slow", 960, 960, "paid_hours"),
        ("bare", 400, 400, "borrowed"),
        ("euros", 44, 44, "time_on_task"),
    ],
)
def test_costs_follow_the_fee_and_the_hours_that_are_paid(con, job_id, so_far, to_finish, basis):
    found = costs(con, job_id, "cost_so_far, cost_to_finish, hours_basis")
    assert found == (pytest.approx(so_far), pytest.approx(to_finish, rel=0.02), basis)


def test_spend_adds_up_to_the_costs(con):
    spent = dict(rows(con, "select job_id, sum(amount) from spend group by 1"))
    assert spent == pytest.approx(
        dict(rows(con, "select job_id, cost_so_far from job_costs where status != 'planned'"))
    )
    assert spent["unpriced"] is None
    assert rows(con, "select distinct tasks, pay, fee from spend where job_id = 'items'") == [
        (80, 8, 1.6)
    ]
    assert value(con, "select count(hours) from spend where job_id = 'bare'") == 0


def test_a_wage_is_never_compared_across_currencies(con):
    assert costs(con, "euros", "currency, fair_wage") == ("EUR", None)
    assert costs(con, "items", "currency, fair_wage") == ("USD", 5)
    assert costs(con, "pounds", "currency, cost_so_far") == ("GBP", 2000)
    assert costs(con, "mixed", "cost_so_far, cost_to_finish") == (None, None)
    assert "EUR and GBP" in value(
        con, "select message from job_alerts where alert = 'mixed_currencies'"
    )


def test_the_chance_of_passing_a_budget(con):
    chances = [
        costs(con, job_id, "over_budget_probability")[0] for job_id in ("fifth", "on task", "next")
    ]
    assert chances == [
        pytest.approx(1, abs=0.01),
        pytest.approx(0.5, abs=0.1),
        pytest.approx(0, abs=0.01),
    ]
    assert "4,000, against a budget of 3,500 USD" in value(
        con, "select message from job_alerts where job_id = 'fifth' and alert = 'over_budget'"
    )


def test_ten_even_days_narrow_the_cost_to_finish(con):
    low, high = costs(con, "on task", "cost_to_finish_p10, cost_to_finish_p90")
    assert 3600 < low < 4000 < high < 4450
