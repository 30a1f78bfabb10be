"""Properties of reading and cleaning that hold for any log."""

import json
import random
from collections import Counter
from datetime import date, timedelta

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdcast import CrowdcastError
from crowdcast.inputs.dates import possible_orders, read_date
from support import BIN, at, clean, fewer_examples, read, rows, run, write_csv

TASKS = st.lists(
    st.fixed_dictionaries(
        {
            "job_id": st.sampled_from(["a", "007", "7", None]),
            "task_id": st.sampled_from([None, "1", "2", "3"]),
            "contributor_id": st.sampled_from([None, "c1", "c2"]),
            "submitted_at": st.sampled_from([None, "1970-01-01", "2999-01-01"])
            | st.integers(0, 100).map(lambda hours: at(hours).isoformat()),
            "time_on_task_ms": st.none() | st.integers(-5, 10**9),
            "text_content": st.none()
            | st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1),
        }
    ),
    max_size=12,
).map(
    lambda tasks: [
        dict.fromkeys(tasks[0] if tasks else ()) | {"job_id": "z", "submitted_at": "2024-03-01"},
        *tasks,
    ]
)
COLUMNS = "job_id, task_id, contributor_id, submitted_at, time_on_task_ms, text_content"
TYPED = f"select {COLUMNS} from typed where job_id is not null order by all"


def expected_reasons(tasks):
    seen = set()
    for task in tasks:
        key = (task["job_id"], task.get("task_id"))
        bad_times = {
            None: "missing_time",
            "1970-01-01": "impossible_time",
            "2999-01-01": "future_time",
        }
        if all(cell is None for cell in task.values()):
            yield "empty"
        elif task["job_id"] is None:
            yield "missing_job_id"
        elif task["submitted_at"] in bad_times:
            yield bad_times[task["submitted_at"]]
        elif key in seen and key[1]:
            yield "duplicate"
        else:
            seen.add(key)


def test_each_row_is_used_or_rejected_for_its_reason_in_any_order(tmp_path):
    """The logs are cleaned together, each under job ids of its own."""
    logs = []
    given(TASKS)(lambda tasks: logs.append(tasks))()
    tasks = [
        task | {"job_id": task["job_id"] and f"{number}-{task['job_id']}"}
        for number, log in enumerate(logs)
        for task in log
    ]
    con = clean(tmp_path / "given", write_csv(tmp_path / "log.csv", tasks), as_of="2024-04-01")
    reasons = Counter(reason for (reason,) in rows(con, "select reason from rejected_tasks"))
    expected = Counter(expected_reasons(tasks))
    n_empty = expected.pop("empty", 0)
    assert reasons == expected
    assert len(reasons) == 5
    used = f"select {COLUMNS} from used order by all"
    assert len(rows(con, used)) + reasons.total() + n_empty == len(tasks)
    shuffled = write_csv(tmp_path / "shuffled.csv", random.Random(0).sample(tasks, len(tasks)))
    assert rows(clean(tmp_path / "other", shuffled, as_of="2024-04-01"), used) == rows(con, used)


@fewer_examples
@given(tasks=TASKS, kind=st.sampled_from(["json", "jsonl", "parquet"]))
def test_any_log_reads_alike_in_every_file_type(tmp_path_factory, tasks, kind):
    path = tmp_path_factory.mktemp("log") / f"log.{kind}"
    if kind == "parquet":
        pq.write_table(pa.Table.from_pylist(tasks), path)
    else:
        path.write_text(json.dumps(tasks) if kind == "json" else "\n".join(map(json.dumps, tasks)))
    assert rows(read(path), TYPED) == rows(read(write_csv(path.with_suffix(".csv"), tasks)), TYPED)


@given(
    days=st.lists(st.dates(date(1970, 1, 1), date(2068, 12, 31)), min_size=1, max_size=4),
    order=st.sampled_from(["dmy", "mdy"]),
    year=st.sampled_from(["%Y", "%y"]),
    month=st.sampled_from(["%m", "%-m", "%b", "%B"]),
    mark=st.sampled_from(["/", ".", "-", " ", ", "]),
    noise=st.text(max_size=12),
)
def test_any_spelling_of_a_date_reads_back_and_keeps_its_order_possible(
    days, order, year, month, mark, noise
):
    spelling = mark.join({"d": "%d", "m": month, "y": year}[part] for part in order)
    texts = [day.strftime(spelling) for day in days]
    assert [read_date(text, order) for text in texts] == days
    assert order in possible_orders(texts)
    assert isinstance(read_date(noise + texts[0], order), date | None)


def test_the_parts_of_one_parquet_table_count_as_one_file(tmp_path):
    page = pa.table({"job_id": ["a"], "contributor_id": ["c1"], "submitted_at": [at(1)]})
    for folder, names in {"table": ["part-0", "part-1"], "exports": ["monday", "tuesday"]}.items():
        (tmp_path / folder).mkdir()
        for name in names:
            pq.write_table(page, tmp_path / folder / f"{name}.parquet")
    sources = "select count(*) from typed group by source_name"
    assert rows(read(tmp_path / "table"), sources) == [(2,)]
    assert rows(read(tmp_path / "exports"), sources) == [(1,), (1,)]


def test_bad_rows_of_a_large_file_are_named_by_their_true_numbers(tmp_path):
    times = "if(range < 900000, '2024-03-01 10:00:00', 'soon')"
    duckdb.sql(
        f"copy (select 'a' as job_id, {times} as submitted_at from range(1000000)) to '{tmp_path}/log.csv'"
    )
    done = run(BIN / "crowdcast", "check", tmp_path / "log.csv")
    assert "data row 900001: submitted_at is `soon`" in done.stderr


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_a_duration_from_pandas_keeps_its_unit(tmp_path, unit):
    durations = pa.array([timedelta(seconds=41)], pa.duration(unit))
    pq.write_table(
        pa.table({"job_id": ["a"], "submitted_at": [at(1)], "time_on_task": durations}),
        tmp_path / "log.parquet",
    )
    assert rows(read(tmp_path / "log.parquet"), "select time_on_task_ms from typed") == [(41_000,)]


@pytest.mark.parametrize(
    "mark", ["_delta_log/0.json", "metadata/v1.metadata.json", ".hoodie/hoodie.properties"]
)
@pytest.mark.parametrize("given", ["", "data", "*/*.parquet"])
def test_a_versioned_tables_files_are_refused(tmp_path, mark, given):
    for path in (tmp_path / mark, tmp_path / "data/part-0.parquet"):
        path.parent.mkdir()
        path.touch()
    with pytest.raises(CrowdcastError, match="since changed or deleted"):
        read(tmp_path / given)


@pytest.mark.parametrize("text", ["\x91", "\x91b", "\U000a1234\x80\x01\x02\x03\x04"])
def test_odd_characters_do_not_make_utf8_another_encoding(tmp_path, text):
    log = write_csv(
        tmp_path / "log.csv", [{"job_id": "a", "submitted_at": at(1), "text_content": text}]
    )
    assert rows(read(log), "select text_content from typed") == [(text,)]
