import pytest

from support import at, build, job_log, rows, value


def task(job_id, task_id, submitted_at, **columns):
    return {"job_id": job_id, "task_id": task_id, "submitted_at": submitted_at, **columns}


TEXTS = {
    "  two\twords \n": 2,
    "naïve\u00a0café au lait": 4,
    "我喜欢猫。": 4,
    "dbt は速い": 4,
    "สวัสดีครับ": 3,
    " ": 0,
}
DIRTY = [
    task("a", "x1", ""),
    task("a", "x2", "soon"),
    task("a", "x3", "1970-01-01 00:00:00"),
    task("a", "x4", "2999-01-01"),
    task("a", "x5", "2004-03-01 10:00:00"),
    task("a", "x6", "2026-03-01 10:00:00"),
    task("a", "0", at(5)),
    task("", "x7", at(5)),
    task("created", "x8", at(1)),
]
ODD_BUT_USED = [
    task("a", "negative", at(9.5), time_on_task_ms=-5),
    task("a", "days", at(9.5), time_on_task_ms=9e9),
    task("a", "hours", at(9.5), time_on_task_ms=2e7),
    task("a", "blank", at(9.5)),
    task("a", "words", at(9.5), time_on_task_ms="long"),
    task("created", "ok", at(3)),
    *[task("page", "", at(2), contributor_id="c1")] * 3,
    task("007", "1", at(1)),
    task("7", "1", at(1)),
    *(task("text", number, at(1), text_content=text) for number, text in enumerate(TEXTS)),
    task("old", "1", at(-1000)),
]
JOBS = [
    {"job_id": "created", "created_at": at(2), "entities": '["a, b", "c"]', "target_tasks": 0},
    {"job_id": "page", "target_tasks": 3, "entities": "person; place ;", "closed_at": "1970-01-01"},
    {"job_id": "page", "target_tasks": 2},
    {"job_id": "007", "closed_at": at(2)},
    {"job_id": "7", "closed_at": at(500), "deadline_at": "whenever"},
    {"job_id": "next"},
    {"job_id": "", "title": "no id"},
]
CLEAN = job_log("a", 30)


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    return build(tmp_path_factory.mktemp("dirty"), CLEAN + DIRTY + ODD_BUT_USED, JOBS)


def test_each_unusable_row_has_its_reason(con):
    assert dict(rows(con, "select task_id, reason from rejected_tasks")) == {
        "x1": "missing_time",
        "x2": "unreadable_time",
        "x3": "impossible_time",
        "x4": "future_time",
        "x5": "stray_time",
        "x6": "stray_time",
        "0": "duplicate",
        "x7": "missing_job_id",
        "x8": "before_job_created",
    }
    assert value(con, "select count(*) from tasks") == len(CLEAN) + len(ODD_BUT_USED)


def test_strays_stretch_neither_the_series_nor_the_as_of_time(con):
    assert value(con, "select count(*) from job_hourly where job_id = 'a'") == 30
    assert value(con, "select as_of from build_info") == CLEAN[-1]["submitted_at"]


def test_an_implausible_duration_is_replaced_and_its_row_stays(con):
    flagged = rows(
        con,
        """
        select task_id, duration_flag, time_on_task_ms, work_ms from tasks
        where job_id = 'a' and duration_flag is not null order by task_id
        """,
    )
    earlier = [row["time_on_task_ms"] for row in CLEAN if row["submitted_at"] < at(10)]
    mean = round(sum(earlier) / len(earlier))
    assert flagged == [
        ("blank", "missing", None, mean),
        ("days", "too_long", 9e9, mean),
        ("hours", "too_long", 2e7, mean),
        ("negative", "not_positive", -5, mean),
        ("words", "missing", None, mean),
    ]


def test_an_unreadable_optional_value_is_reported(con):
    query = "select unread_values from {} where unread_values is not null"
    assert value(con, query.format("tasks")) == "time_on_task_ms: long"
    assert value(con, query.format("jobs")) == "deadline_at: whenever"


def test_tokens_are_counted_in_scripts_with_and_without_spaces(con):
    assert (
        dict(rows(con, "select text_content, n_tokens from tasks where job_id = 'text'")) == TEXTS
    )


def test_jobs_have_their_status_and_entities(con):
    found = rows(con, "select job_id, status, n_tasks, n_entities from jobs where job_id != 'a'")
    assert sorted(found) == [
        ("007", "finished", 1, None),
        ("7", "running", 1, None),
        ("created", "running", 1, 2),
        ("next", "planned", 0, None),
        ("old", "inactive", 1, None),
        ("page", "finished", 3, 2),
        ("text", "running", 6, None),
    ]
    assert sorted(rows(con, "select reason from rejected_jobs")) == [
        ("duplicate",),
        ("missing_job_id",),
    ]


def test_a_young_job_without_durations_still_gets_task_forecasts(con):
    query = (
        "select distinct metric, horizon from job_forecasts where job_id = '7' and model = 'sarima'"
    )
    assert sorted(rows(con, query)) == [("tasks", horizon) for horizon in range(1, 25)]
