"""Managed teams whose answers follow from arithmetic. Each job has people of its own."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

import crowdcast
from steady import MONDAY, NOW, TODAY, ZONE, shifts, team
from support import build, build_command, rows, run, succeed, value, write_csv

SQUAD = [f"squad-{number}" for number in range(4)]
NOON = datetime.combine(TODAY, time(12), ZONE)
OLD_JOB = shifts("old", SQUAD, 25, until=NOON) + shifts(
    "old", ["evening"], 25, start=14, until=NOON
)
SHUTDOWN = [TODAY - timedelta(back) for back in range(18)]
LOGS = {
    "office": team("office", days_back=39),
    "late": team("late"),
    "gulf": team("gulf", weekdays=(6, 0, 1, 2, 3)),
    "nights": team("nights", start=22),
    "part_time": team("part_time", size=2) + shifts("part_time", ["tue-thu"], 25, weekdays=(1, 3)),
    "holiday": team("holiday", off=[TODAY, TODAY - timedelta(1)]),
    "unlisted": team("unlisted", off=[TODAY]),
    "leave": team("leave"),
    "half_time": team("half_time", hours=4),
    "nearly": team("nearly", off=[TODAY]),
    "first_week": team("first_week", days_back=4),
    "new": [task for task in shifts("new", SQUAD, 0) if task["submitted_at"] > NOON],
    "halved": team("halved", slow_from=TODAY - timedelta(1)),
    "shut": team("shut", days_back=46, off=SHUTDOWN),
    "silent": team("silent", days_back=46, off=SHUTDOWN),
    "closing": team("closing"),
    "due_today": team("due_today"),
    "past_target": team("past_target"),
    "pair": team("pair", size=1) + shifts("pair", ["three-days"], 25, weekdays=(0, 1, 2)),
}
LEFT = dict.fromkeys(LOGS, 40_000) | {
    "office": 4000,
    "late": 4000,
    "past_target": -4000,
    "nearly": 30,
    "gulf": 1900,
}
DETAILS = {
    "office": {"deadline_at": "2026-11-13"},
    "late": {"deadline_at": "30 Oct 2026"},
    "silent": {"deadline_at": "2026-10-24"},
    "closing": {"closed_at": "2026-10-26 13:00"},
    "due_today": {"deadline_at": "2026-10-23"},
}
JOBS = [
    {"job_id": job_id, "job_type": job_id, "target_tasks": len(log) + LEFT[job_id]}
    | DETAILS.get(job_id, {})
    for job_id, log in LOGS.items()
] + [
    {"job_id": "someday", "target_tasks": 100, "created_at": "9999-12-31"},
    {"job_id": "old", "job_type": "old", "target_tasks": len(OLD_JOB)},
    {"job_id": "planned", "job_type": "gulf", "target_tasks": 3000, "created_at": "2026-11-01"},
]
CALENDAR = [
    {"starts_on": TODAY - timedelta(1), "ends_on": MONDAY, "job_id": "holiday"},
    {"starts_on": SHUTDOWN[-1], "ends_on": TODAY, "job_id": "shut"},
    {"starts_on": MONDAY, "contributor_id": "leave-0", "note": "away"},
    {"starts_on": MONDAY + timedelta(1), "job_id": "leave", "share": "50%"},
    {"starts_on": MONDAY + timedelta(2), "job_id": "leave"},
    {"starts_on": MONDAY + timedelta(2), "contributor_id": "leave-1", "share": 1},
    {"starts_on": "2026-01-01", "ends_on": "9999-12-31", "job_id": "half_time", "share": 0.5},
    {"starts_on": MONDAY, "contributor_id": "nobody"},
    {"starts_on": MONDAY, "job_id": "nothing"},
    {"starts_on": MONDAY, "ends_on": TODAY},
    {"starts_on": MONDAY, "share": 50},
    {"starts_on": "soon"},
]


def build_teams(folder, as_of):
    log = OLD_JOB + [task for tasks in LOGS.values() for task in tasks]
    calendar = write_csv(folder / "calendar.csv", CALENDAR)
    flags = ("--calendar", calendar, "--timezone", ZONE, "--as-of", as_of)
    printed = succeed(*build_command(folder, log, JOBS, *flags, models="auto", horizon=72)).stdout
    con = crowdcast.connect(folder / "results.duckdb")
    con.execute(f"set timezone = '{ZONE}'")
    return con, printed


@pytest.fixture(scope="module")
def friday(tmp_path_factory):
    return build_teams(tmp_path_factory.mktemp("friday"), NOW)


@pytest.fixture(scope="module")
def con(friday):
    return friday[0]


@pytest.fixture(scope="module")
def monday(tmp_path_factory):
    return build_teams(tmp_path_factory.mktemp("monday"), f"{MONDAY} 08:30")


def coming_days(con, job_id, n_days=7):
    """From Saturday."""
    query = f"select tasks from daily_forecasts where job_id = '{job_id}' order by starts_on"
    return [tasks for (tasks,) in rows(con, query)][1 : 1 + n_days]


def about(*tasks):
    return pytest.approx(list(tasks), rel=0.1, abs=10)


def finish(con, job_id):
    columns = "finish_p10::date, finish_p50::date, finish_p90::date, deadline_probability, extra_contributors"
    (found,) = rows(con, f"select {columns} from job_completion where job_id = '{job_id}'")
    return found


def test_ten_days_of_work_end_on_the_second_friday(con, monday):
    for early, likely, late, chance, extra in (finish(con, "office"), finish(monday[0], "office")):
        assert likely == date(2026, 11, 6)
        assert date(2026, 11, 5) <= early <= late <= date(2026, 11, 11)
        assert (chance > 0.95, extra) == (True, 0)


def test_twice_the_work_that_fits_takes_about_twice_the_people(con):
    *_, chance, extra = finish(con, "late")
    assert chance < 0.05
    assert extra in (5, 6)


@pytest.mark.parametrize(
    ("job_id", "expected"),
    [
        ("office", [0, 0, 400, 400, 400, 400, 400]),
        ("gulf", [0, 400, 400, 400, 400, 300, 0]),
        ("nights", [300, 0, 100, 400, 400, 400, 400]),
        ("part_time", [0, 0, 160, 240, 160, 240, 160]),
        ("holiday", [0, 0, 0, 400, 400, 400, 400]),
        ("unlisted", [0, 0, 400, 400]),
        ("leave", [0, 0, 320, 200, 80, 400, 400]),
        ("half_time", [0, 0, 200, 200, 200, 200, 200]),
        ("shut", [0, 0, 400, 400, 400, 400, 400]),
        ("closing", [0, 0, 200, 0, 0, 0, 0]),
        ("past_target", [0, 0, 400, 400, 400, 400, 400]),
    ],
)
def test_each_day_gets_the_work_of_those_who_come(con, job_id, expected):
    assert coming_days(con, job_id, len(expected)) == about(*expected)


def test_a_shift_keeps_its_local_hours_when_the_clocks_change(con):
    query = f"""
        select list(hour(forecast_at) order by forecast_at) from forecasts
        where job_id = 'office' and forecast_at::date = '{MONDAY}' and tasks > 1
    """
    assert value(con, query) == list(range(9, 17))


def test_a_new_job_inherits_its_squad_on_its_first_day(con):
    """The evening worker has yet to be seen on it."""
    assert coming_days(con, "new", 4) == pytest.approx([0, 0, 400, 400], abs=65)


def test_a_planned_job_is_staffed_like_the_last_of_its_type(con):
    by_day = dict(
        rows(con, "select starts_on, tasks from daily_forecasts where job_id = 'planned'")
    )
    assert sum(tasks for day, tasks in by_day.items() if day < date(2026, 11, 1)) == 0
    assert by_day[date(2026, 11, 1)] == pytest.approx(400, rel=0.25)
    assert date(2026, 11, 9) <= finish(con, "planned")[1] <= date(2026, 11, 11)


def test_alerts_count_working_time(con, monday):
    lasting = [
        ("closing", "closes_unfinished"),
        ("due_today", "deadline_at_risk"),
        ("halved", "slower_than_forecast"),
        ("late", "deadline_at_risk"),
        ("nearly", "stalled"),
        ("past_target", "past_target"),
    ]
    query = "select job_id, alert from job_alerts order by all"
    silent = [("silent", "deadline_at_risk"), ("silent", "stalled")]
    assert rows(con, query) == [*lasting, *silent, ("unlisted", "stalled")]
    # The log stops on Friday evening, so the night shift and the Sunday shift are missing.
    missing = [("gulf", "stalled"), ("nights", "stalled"), ("unlisted", "stalled")]
    assert rows(monday[0], query) == sorted(lasting + missing)


def test_a_job_stays_in_sight_while_it_is_due_or_shut(con):
    query = "select distinct status from jobs where job_id in ('silent', 'shut', 'past_target')"
    assert rows(con, query) == [("running",)]


def test_a_job_that_has_stopped_is_not_told_to_hire(con):
    assert finish(con, "silent")[4] is None


def test_a_large_team_is_inherited_whole_and_work_on_a_day_off_goes_on(tmp_path):
    crew = [f"crew-{number}" for number in range(50)]
    done = shifts("done", crew, 11, off=[TODAY])
    jobs = [
        {"job_id": "done", "job_type": "same", "target_tasks": len(done)},
        {"job_id": "next", "job_type": "same", "target_tasks": 90_000, "created_at": MONDAY},
    ]
    calendar = write_csv(tmp_path / "calendar.csv", [{"starts_on": TODAY, "job_id": "open"}])
    flags = ("--calendar", calendar, "--timezone", ZONE, "--as-of", NOON)
    con = build(tmp_path, done + team("open"), jobs, *flags, models="auto")
    assert coming_days(con, "next", 3) == pytest.approx([0, 0, 4000], rel=0.25)
    today = f"select tasks from daily_forecasts where job_id = 'open' and starts_on = '{TODAY}'"
    assert value(con, today) == pytest.approx(250, rel=0.1)


def test_a_job_that_closes_first_has_no_finish(con):
    assert finish(con, "closing")[:3] == (None, None, None)


def test_a_bare_date_is_due_at_the_end_of_its_local_day(con):
    deadlines = dict(rows(con, "select job_id, deadline_at from jobs"))
    assert deadlines["due_today"] == datetime(2026, 10, 23, 21, 59, 59, tzinfo=UTC)
    assert deadlines["late"] == datetime(2026, 10, 30, 22, 59, 59, tzinfo=UTC)


def test_on_friday_evening_the_summary_speaks_of_monday(friday):
    lines = {line.split()[0]: line for line in friday[1].splitlines() if line}
    assert "closes first" in lines["closing"]
    assert "Fri 6 Nov" in lines["office"]
    assert "on Tue 27 Oct" in lines["holiday"]


def test_calendar_rows_that_cannot_count_are_listed(friday):
    assert rows(friday[0], "select reason from rejected_calendar order by 1") == [
        ("ends_before_it_starts",),
        ("share_not_from_0_to_1",),
        ("unknown_contributor",),
        ("unknown_job",),
        ("unreadable_value",),
    ]
    assert "1 unknown_contributor" in friday[1]


def test_public_holidays_and_a_stated_week_need_no_history(tmp_path):
    log = team("a", days_back=1)
    settings = {
        "holidays": "de-sn",
        "workweek": ["Tue", "wed", "thu", "friday", "sat"],
        "timezone": ZONE.key,
    }
    calendar = write_csv(tmp_path / "calendar.csv", [{"Date": "2026-11-18", "share": 1}])
    con = build(tmp_path, log, None, "--calendar", calendar, models="auto", **settings)
    worked = [tasks > 100 for tasks in coming_days(con, "a", 8)]
    assert worked == [
        True,
        False,
        False,
        True,
        True,
        True,
        True,
        False,
    ]  # the last is Reformation Day
    query = "select starts_on, source from days_off where starts_on between '2026-10-04' and '2026-12-01' order by 1"
    assert rows(con, query) == [(date(2026, 10, 31), "holidays"), (date(2026, 11, 18), "calendar")]


@pytest.mark.parametrize(
    ("variables", "message"),
    [({"holidays": "DE-XX"}, "DE has BB, BE"), ({"workweek": "mon-fri"}, "a list of days such as")],
)
def test_an_unknown_region_or_weekday_is_refused(tmp_path, variables, message):
    done = run(*build_command(tmp_path, team("a", days_back=0), **variables))
    assert (done.returncode, message in done.stderr) == (1, True)
