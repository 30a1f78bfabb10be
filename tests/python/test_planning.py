"""Plans for steady teams, whose dates follow from arithmetic: five people do 400 tasks a day."""

from datetime import datetime, time, timedelta

import numpy as np
import pytest

import crowdcast
from steady import MONDAY, NOW, TODAY, ZONE, shifts, team
from support import build, build_command, rows, succeed, value, write_csv


def day(number):
    """Working day 1 is Monday."""
    return np.busday_offset(MONDAY, number - 1).item()


def job(job_id, log, left, **columns):
    done = sum(task["job_id"] == job_id for task in log)
    named = {"job_id": job_id, "job_type": job_id, "language": job_id}
    return named | {"target_tasks": done + left if left is not None else None} | columns


def build_plans(folder, log, jobs, plans=(), calendar=()):
    flags = ["--timezone", ZONE, "--as-of", NOW]
    for name, given in {"plans": plans, "calendar": calendar}.items():
        flags += [f"--{name}", write_csv(folder / f"{name}.csv", given)] if given else []
    command = build_command(folder, log, jobs, *flags, models="auto", quality=False)
    printed = succeed(command[0], "refresh", *command[2:]).stdout
    return crowdcast.connect(folder / "results.duckdb").execute(f"set timezone = '{ZONE}'"), printed


def working_days(con, job_id, scenario="as_is", quantile="p50"):
    query = f"select finish_{quantile} from scenario_completion where job_id = ? and scenario = ?"
    ((moment,),) = con.execute(query, [job_id, scenario]).fetchall()
    moment = moment.astimezone(ZONE)
    return np.busday_count(MONDAY, moment.date()) + np.clip((moment.hour - 9) / 8, 0, 1)


def about(days):
    return pytest.approx(days, abs=1)


def until(days_ago):
    return datetime.combine(TODAY - timedelta(days_ago), time(18), ZONE)


SPLIT = [
    task | {"job_id": "mornings" if task["submitted_at"].hour < 13 else "afternoons"}
    for task in team("split")
]
LOG = [
    *(
        task
        for name in ("a", "b", "busy", "early", "urgent", "yields", "label")
        for task in team(name)
    ),
    *(
        task
        for name in ("check", "endless", "loop1", "loop2", "lost", "far")
        for task in team(name)
    ),
    *shifts("b", ["part-timer"], 25, weekdays=(1, 3)),
    *SPLIT,
    *(task for name in ("base", "closes", "behind") for task in team(name)),
    # Two crews have each left a job unfinished, for another.
    *shifts("left", ["l0", "l1"], 25, until=until(7)),
    *shifts("instead", ["l0", "l1"], 4),
    *shifts("first stage", ["s0", "s1"], 25, until=until(7)),
    *shifts("second stage", ["s0", "s1"], 4),
    # This squad has helped the other before, and then went on to a job of its own.
    *shifts("old", ["h0", "h1"], 39, until=until(28)),
    *shifts("helped", ["h2", "h3"], 39),
    *shifts("helped", ["h0", "h1"], 25, until=until(21)),
    *shifts("helper", ["h0", "h1"], 18),
]
JOBS = [
    job("a", LOG, 8000, deadline_at=day(16), language="en", hourly_rate=20),
    job("b", LOG, 4320, deadline_at=day(40), language="en"),
    job("busy", LOG, 4000),
    job("queued", LOG, 2000, job_type="busy", language="busy"),
    job("queued too", LOG, 2000, job_type="busy", language="busy", created_at=day(2)),
    job("early", LOG, 2000, language="de"),
    job("urgent", LOG, 10_000, language="de", priority=1),
    job("yields", LOG, 4000, priority="P3"),
    job(
        "rush", LOG, 2000, job_type="yields", language="yields", priority="high", created_at=day(3)
    ),
    job("label", LOG, 8000, deadline_at=day(60)),
    job("check", LOG, 800, depends_on="label", deadline_at=day(17)),
    job("endless", LOG, None),
    job("after endless", LOG, 2000, job_type="endless", language="endless"),
    job("loop1", LOG, 2000, depends_on="loop2"),
    job("loop2", LOG, 4000, depends_on="loop1"),
    job("lost", LOG, 4000, depends_on="nothing", deadline_at=TODAY - timedelta(2)),
    job("far", LOG, 40_000, deadline_at=day(2)),
    job("base", LOG, 2000),
    job("z stage", LOG, 2000, job_type="base", language="base"),
    job("a stage", LOG, 2000, job_type="base", language="base", depends_on="z stage"),
    job("closes", LOG, 40_000, closed_at=day(5)),
    job("behind", LOG, 800, depends_on="closes"),
    job("left", LOG, 800, language="l"),
    job("instead", LOG, 1600, language="l"),
    job("first stage", LOG, 800, language="s"),
    job("second stage", LOG, 1600, language="s", depends_on="first stage"),
    job("mornings", LOG, 1000, language="split"),
    job("afternoons", LOG, 5000, language="split"),
    *(
        job(name, LOG, left, language="h")
        for name, left in {"old": 0, "helper": 800, "helped": 4000}.items()
    ),
]
MOVE_TWO = [{"job_id": "a", "contributor_id": f"b-{n}"} for n in range(2)]
# The rows, and the working days that a and b then need. Alone they need 20 and 10.
SCENARIOS = {
    "move two": (MOVE_TWO, 8000 / 560, 14.3 + (4320 - 14.3 * 272) / 432),
    "for a week": ([row | {"ends_on": day(5)} for row in MOVE_TWO], 18, 5 + 2960 / 432),
    "from later": ([row | {"starts_on": day(11)} for row in MOVE_TWO], 10 + 4000 / 560, 10),
    "half of one": ([MOVE_TWO[0] | {"share": "50%"}], 8000 / 440, 4320 / 392),
    "part-timer": ([{"job_id": "a", "contributor_id": "part-timer"}], 8000 / 432, 10.8),
    "on leave": ([{"job_id": "a", "contributor_id": "far-0"}], 10 + 4000 / 480, 10),
    "take one off": ([{"job_id": "a", "contributor_id": "a-0", "share": 0}], 25, 10),
    "hire five": ([{"job_id": "a", "people": 5}], 10, 10),
    "hire later": ([{"job_id": "a", "people": 5, "starts_on": day(11)}], 15, 10),
    "half-timers": ([{"job_id": "a", "people": 2, "share": 0.5}], 8000 / 480, 10),
    "lose one": ([{"job_id": "a", "people": -1}], 25, 10),
    "pause": ([{"job_id": "a", "people": -5, "ends_on": day(5)}], 25, 10),
    "two ways out": (
        [
            *({"job_id": "a", "contributor_id": f"a-{n}", "share": 0} for n in range(2)),
            {"job_id": "a", "people": -1},
        ],
        50,
        10,
    ),
    "up and down": (
        [{"job_id": "a", "people": 5}, {"job_id": "a", "people": -6, "starts_on": day(6)}],
        17.5,
        10,
    ),
    "cut": ([{"job_id": "a", "target_tasks": JOBS[0]["target_tasks"] - 4000}], 10, 10),
    "too late": ([{"job_id": "b", "people": 9, "starts_on": day(200)}], 20, 10),
}
FAULTS = {
    "unknown_job": [{"job_id": "z", "people": 1}],
    "unknown_contributor": [{"job_id": "a", "contributor_id": "nobody"}],
    "more_than_their_time": [
        MOVE_TWO[0] | {"share": 0.6},
        {"job_id": "far", "contributor_id": "b-0", "share": 0.6, "starts_on": day(3)},
    ],
    "more_than_the_job_has": [{"job_id": "a", "people": -6}],
    "job_is_not_open": [{"job_id": "old", "people": 1}],
    "no_change": [{"job_id": "a"}],
    "share_not_from_0_to_1": [MOVE_TWO[0] | {"share": 50}],
    "ends_before_it_starts": [MOVE_TWO[0] | {"starts_on": day(2), "ends_on": day(1)}],
}
PLANS = [
    *({"scenario": name} | row for name, given in FAULTS.items() for row in given),
    *({"scenario": name} | row for name, (given, *_) in SCENARIOS.items() for row in given),
    {"scenario": "afternoons only", "job_id": "mornings", "contributor_id": "split-0", "share": 0},
    *({"job_id": "mornings", "contributor_id": f"split-{n}", "share": 0} for n in range(1, 5)),
    {"scenario": "a target", "job_id": "endless", "target_tasks": 8000 + 2000},
]
LEAVE = [{"contributor_id": "far-0", "starts_on": day(1), "ends_on": day(10)}]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_plans(tmp_path_factory.mktemp("plans"), LOG, JOBS, PLANS, LEAVE)


@pytest.fixture(scope="module")
def con(built):
    return built[0]


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_gives_the_dates_of_arithmetic(con, name):
    _, first, second = SCENARIOS[name]
    assert [working_days(con, each, name) for each in "ab"] == about([first, second])


@pytest.mark.parametrize(
    ("job_id", "days"),
    [
        ("busy", 10),
        ("queued", 15),
        ("queued too", 20),
        ("early", 5),
        ("urgent", 15),
        ("rush", 7),
        ("yields", 15),
        ("after endless", 5),
        ("check", 20),
        ("mornings", 5),
        ("afternoons", 15),
        ("helped", 15),
        ("loop1", 5),
        ("z stage", 10),
        ("a stage", 15),
        ("behind", 7),
        ("left", 15),
        ("second stage", 15),
        ("far", 102),
    ],
)
def test_jobs_share_their_people(con, job_id, days):
    assert working_days(con, job_id) == about(days)


def test_nobody_works_an_hour_twice(con):
    query = """
        select sum(tasks) from daily_forecasts where job_id in ('yields', 'rush') and is_working_day
        group by starts_on having count(*) = 2
    """
    assert 380 < max(tasks for (tasks,) in rows(con, query)) < 460
    assert (
        value(
            con,
            f"select sum(tasks) from daily_forecasts where job_id = 'queued' and starts_on < '{day(8)}'",
        )
        < 20
    )
    assert (
        value(
            con,
            "select max(total) from (select sum(share) as total from contributor_capacity group by contributor_id)",
        )
        <= 1 + 1e-9
    )


def test_what_a_plan_cannot_reach_does_not_move(con):
    query = "select count(distinct (finish_p10, finish_p50, finish_p90)) from scenario_completion where job_id = 'b' and scenario in ('as_is', 'hire five', 'cut', 'too late')"
    assert value(con, query) == 1
    columns = "job_id, finish_p10, finish_p50, finish_p90, deadline_probability"
    assert rows(
        con, f"select {columns} from scenario_completion where scenario = 'as_is' order by 1"
    ) == rows(con, f"select {columns} from job_completion order by 1")


def test_a_changed_target_changes_the_cost_and_gives_a_date(con):
    costs = dict(
        rows(con, "select scenario, cost_to_finish from scenario_completion where job_id = 'a'")
    )
    assert costs["cut"] == pytest.approx(costs["as_is"] / 2)
    assert [working_days(con, each, "a target") for each in ("endless", "after endless")] == about(
        [5, 10]
    )


def test_time_that_a_plan_frees_goes_to_a_persons_other_jobs(con):
    assert working_days(con, "afternoons", "afternoons only") == about(12.5)


def test_capacity_is_what_each_person_does(con):
    query = "select tasks_per_hour, hours_per_week from contributor_capacity where contributor_id = ? order by job_id"
    for name, expected in {
        "a-0": [10, 40],
        "part-timer": [10, 16],
        "split-0": [10, 20] * 2,
    }.items():
        assert np.ravel(con.execute(query, [name]).fetchall()) == pytest.approx(expected, rel=0.08)


def test_a_job_never_overtakes_the_one_that_it_depends_on(con):
    for quantile in ("p10", "p50", "p90"):
        assert working_days(con, "check", quantile=quantile) >= working_days(
            con, "label", quantile=quantile
        )
    refused = dict(
        rows(con, "select job_id, message from job_alerts where alert = 'dependency_refused'")
    )
    assert set(refused) == {"loop1", "loop2", "lost"}
    assert "loop1 -> loop2 -> loop1" in refused["loop2"]


def test_a_bad_row_is_named_and_takes_only_its_scenario(built):
    con, printed = built
    assert rows(con, "select scenario, reason from rejected_plans order by 1") == [
        (name, name) for name in sorted(FAULTS)
    ]
    assert {name for (name,) in rows(con, "select scenario from scenario_completion")} == {
        *SCENARIOS,
        "as_is",
        "a target",
        "afternoons only",
    }
    assert "plans.csv gives away 120% of b-0" in value(
        con, "select message from rejected_plans where row_in_source = 4"
    )
    assert "! Data row 1 of" in printed


def test_the_advice_moves_before_it_hires_and_says_when_nothing_helps(built):
    con, printed = built
    advice = rows(
        con,
        "select for_job_id, action, to_job_id, from_job_id from staffing_advice group by all order by all",
    )
    assert advice == [
        ("a", "move", "a", "b"),
        ("check", "hire", "label", None),
        ("far", "move_deadline", "far", None),
        ("lost", "move_deadline", "lost", None),
    ]
    assert value(con, "select count(*) from staffing_advice where for_job_id = 'a'") == 2
    achievable = value(
        con, "select achievable_at::date from staffing_advice where for_job_id = 'lost'"
    )
    assert day(10) <= achievable <= day(12)
    assert printed.startswith("> a is due")


def test_advice_fed_back_keeps_its_promise_and_no_less_would_do(con, tmp_path):
    columns = ("scenario", "job_id", "contributor_id", "people")
    query = "select for_job_id, to_job_id, contributor_id, people from staffing_advice where action != 'move_deadline' order by all"
    plans = [dict(zip(columns, row, strict=True)) for row in rows(con, query)]
    again, _ = build_plans(tmp_path, LOG, JOBS, [*plans, plans[0] | {"scenario": "less"}], LEAVE)
    chances = "select scenario, job_id, deadline_probability from scenario_completion"
    found = {(scenario, job_id): chance for scenario, job_id, chance in rows(again, chances)}
    for job_id, promised in rows(
        con,
        "select for_job_id, probability_after from staffing_advice where action != 'move_deadline'",
    ):
        assert found[job_id, job_id] == promised >= 0.8
        assert found[job_id, "b"] >= 0.8
    assert found["less", "a"] < 0.8
    assert rows(again, "from job_completion order by job_id") == rows(
        con, "from job_completion order by job_id"
    )


def test_the_advice_does_not_move_someone_who_should_be_replaced(tmp_path):
    log = team("a") + team("b")
    labels = [
        {
            "job_id": "b",
            "item_id": item,
            "contributor_id": f"b-{n}",
            "label": "xyz"[(item + (n == 0) * (item % 2)) % 3],
        }
        for item in range(100)
        for n in range(5)
    ]
    jobs = [
        job("a", log, 8000, deadline_at=day(16), language="en"),
        job("b", log, None, language="en"),
    ]
    flags = (
        "--timezone",
        ZONE,
        "--as-of",
        NOW,
        "--labels",
        write_csv(tmp_path / "labels.csv", labels),
    )
    con = build(tmp_path, log, jobs, *flags, models="auto", backtest_windows=0)
    assert value(con, "select contributor_id from contributor_quality where is_unreliable") == "b-0"
    assert rows(con, "select contributor_id from staffing_advice order by 1") == [
        ("b-1",),
        ("b-2",),
    ]


def test_newcomers_start_as_slowly_as_they_did_before(tmp_path):
    late = shifts("a", ["late"], 18, slow_from=TODAY - timedelta(99), until=until(14)) + shifts(
        "a", ["late"], 11
    )
    log = team("a", size=4) + late
    plans = [{"scenario": "hire", "job_id": "a", "people": 5}]
    con, _ = build_plans(tmp_path, log, [job("a", log, 7000, hourly_rate=12)], plans)
    assert working_days(con, "a", "hire") == pytest.approx(5 + 4000 / 800, abs=0.7)
    as_is, hired = (
        cost
        for (cost,) in rows(con, "select cost_to_finish from scenario_completion order by scenario")
    )
    assert hired / as_is == pytest.approx(8 / 7, rel=0.04)
