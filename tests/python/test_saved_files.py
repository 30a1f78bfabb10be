"""Files as people save them give the clean file's rows, or a message that names the cause."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import duckdb
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdcast import CrowdcastError
from support import fewer_examples, read, rows, value, write_csv

HEADER = ["job_id", "task_id", "submitted_at", "time_on_task_ms", "text_content", "reward"]
ROWS = [
    ["007", "001", datetime(2024, 3, 1, 9, 12, 40), 41000, "Café, “naïve”; €5", 0.125],
    ["007", "002", datetime(2024, 3, 14, 15, 47, 31), 1238000, 'two\n"lines"', 1200.5],
]  # fmt: skip
QUERY = f"select {', '.join(HEADER)} from typed order by rowid"
CLEAN = [(*row[:2], row[2].replace(tzinfo=UTC), *row[3:]) for row in ROWS]


def as_csv(header=HEADER, table=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows([header, *table])
    return text.getvalue()


def changed(column, spell):
    return [
        [spell(cell) if name == column else cell for name, cell in zip(HEADER, row, strict=True)]
        for row in ROWS
    ]


def read_text(tmp_path, text, name="log.csv", **variables):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read(tmp_path / name, **variables)


RECORDS = [
    json.dumps(dict(zip(HEADER, row, strict=True)), default=str, ensure_ascii=False) for row in ROWS
]
SAVED = {
    "tabs.csv": as_csv(delimiter="\t"),
    "bars.txt": as_csv(delimiter="|"),
    "decimal commas.csv": as_csv(table=changed("reward", lambda x: str(x).replace(".", ",")), delimiter=";"),
    "thousands.csv": as_csv(table=changed("time_on_task_ms", "{:,}".format)),
    "currency.csv": as_csv(table=changed("reward", "${:,}".format)),
    "clock durations.csv": as_csv(table=changed("time_on_task_ms", lambda ms: timedelta(milliseconds=ms))),
    "seconds.csv": as_csv([*HEADER[:3], "Duration (s)", *HEADER[4:]], changed("time_on_task_ms", lambda ms: ms / 1000)),
    "bom.csv": as_csv().encode("utf-8-sig"),
    "utf16.csv": as_csv(delimiter="\t").encode("utf-16"),
    "cp1252.csv": as_csv().encode("cp1252"),
    "cr.csv": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "mixed ends.csv": as_csv().replace("0.125\n", "0.125\r\n"),
    "empty rows.csv": as_csv(table=[[], ROWS[0], [""] * 6, ["  "], ROWS[1], []]),
    "title.CSV": 'sep=,\nWeekly export, "March", all jobs, by a, b, c, d, e\n\n' + as_csv(),
    "loose header.csv": as_csv([f" {name.replace('_', ' ').title()} " for name in HEADER]),
    "thesis names.csv": as_csv(["JobId", "TaskId", "TaskSubmitedTimestamp", "TimeOnTaskInMs", "TextContent", "Reward"]),
    "lines.jsonl": "\n\n".join(RECORDS),
    "utf16.jsonl": "\r\n".join(RECORDS).encode("utf-16"),
    "list.json": f"\ufeff[{','.join(RECORDS)}]",
}  # fmt: skip
SPELLINGS = [
    "%d/%m/%Y %H:%M:%S",
    "%m/%d/%y %I:%M:%S %p",
    "%d.%m.%Y, %H:%M:%S",
    "%d-%b-%Y %H:%M:%S",
    "%A, %B %d, %Y at %I:%M:%S%p",
    "%a %b %d %H:%M:%S GMT %Y",
    "%a, %d %b %Y %H:%M:%S +0000",
    "%Y%m%d%H%M%S",
]
SAVED |= {
    f"dates {number}.csv": as_csv(
        table=changed("submitted_at", lambda time, form=form: time.strftime(form))
    )
    for number, form in enumerate(SPELLINGS)
}


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_like_the_clean_file(tmp_path, name):
    con = read_text(tmp_path, SAVED[name], name)
    assert rows(con, QUERY) == CLEAN
    assert rows(con, "from typed where row_fault is not null") == []


def test_a_workbook_with_notes_and_a_title(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "about", "this", "export", "in", "many", "cells"])
    sheet = book.create_sheet("Log")
    for row in [["March"], [], HEADER, *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "log.xlsx")
    assert rows(read(tmp_path / "log.xlsx"), QUERY) == CLEAN


def test_parquet_from_pandas_keeps_whole_number_ids(tmp_path):
    query = "select 7.0::double as job_id, timestamp '2024-03-01 09:00' as submitted_at"
    duckdb.execute(f"copy ({query}) to '{tmp_path}/log.parquet'")
    con = read(tmp_path / "log.parquet", timezone="Asia/Tokyo")
    assert rows(con, "select job_id, submitted_at::varchar from typed") == [
        ("7", "2024-03-01 00:00:00+00")
    ]


def times_of(tmp_path, *times, **variables):
    path = write_csv(
        tmp_path / "log.csv",
        [{"job_id": number, "submitted_at": time} for number, time in enumerate(times)],
    )
    return value(
        read(path, **variables),
        "select list(strftime(submitted_at, '%Y-%m-%d %H:%M') order by rowid) from typed",
    )


@pytest.mark.parametrize(
    ("text", "variables", "utc"),
    [
        ("1709287200", {}, "2024-03-01 10:00"),
        ("1709287200000", {}, "2024-03-01 10:00"),
        ("45352.5", {"timezone": "Europe/Paris"}, "2024-03-01 11:00"),
        ("2024-07-01 10:00:00 BST", {}, "2024-07-01 09:00"),
        ("2024-07-01 10:00:00 -0230", {}, "2024-07-01 12:30"),
        ("2024-07-01 10:00:00 Asia/Tokyo", {}, "2024-07-01 01:00"),
        ("2024-07-01 10:00 IST", {"timezone": "Asia/Kolkata"}, "2024-07-01 04:30"),
        ("Mon Jul 01 2024 10:00:00 GMT+0100 (West Africa Time)", {}, "2024-07-01 09:00"),
        ("Sept 3, 2024 10:00", {}, "2024-09-03 10:00"),
        ("1st July 2024 12:05 am", {}, "2024-07-01 00:05"),
        ("2024-07-01 10:00:00 PM", {}, "2024-07-01 22:00"),
        ("03/04/2024 10:00", {"date_order": "dmy"}, "2024-04-03 10:00"),
        ("03/04/2024 10:00", {"date_order": "mdy"}, "2024-03-04 10:00"),
        ("04/04/2024 10:00", {}, "2024-04-04 10:00"),
    ],
)
def test_a_time_means_what_it_says(tmp_path, text, variables, utc):
    assert times_of(tmp_path, text, **variables) == [utc]


def test_no_task_is_lost_when_the_clocks_change(tmp_path):
    times = ["2024-03-10 01:30", "2024-03-10 02:30", "11/3/2024 1:30 AM", "11/23/2024 1:30 AM"]
    found = times_of(tmp_path, *times, timezone="America/New_York")
    assert found == ["2024-03-10 06:30", "2024-03-10 07:30", "2024-11-03 06:30", "2024-11-23 06:30"]


def test_a_file_of_one_day_takes_its_date_order_from_its_neighbours(tmp_path):
    for day in (3, 13):
        write_csv(
            tmp_path / f"{day}.csv", [{"job_id": "a", "submitted_at": f"{day}/04/2024 10:00"}]
        )
    assert (
        value(read(tmp_path), "select min(submitted_at)::date::varchar from typed") == "2024-04-03"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("job_id,submitted_at\na,03/04/2024 10:00", "03/04/2024, could be day or month first.*--date-order"),
        ("job_id,submitted_at\na,13/04/2024\na,04/14/2024", "day first in some rows"),
        ("job_id,submitted_at\na,24/03/01\na,24/03/02\na,24/03/03", "--date-order"),
        ("job_id,submitted_at\na,2024-03-01 10:00 CST", "more than one zone.*--timezone"),
        ("job_id;submitted_at;time_on_task_ms\na;2024-03-01;41.000", "41.000.*--decimal-mark"),
        ("job_id,submitted_at,duration\na,2024-03-01,41", "`duration` does not name its unit"),
        ("job_id,submitted_at,task_id\na,2024-03-01,5.57E+09", "spreadsheet has rounded the task ids"),
        ("job_id,submitted_at\na,1.71E+12", "submitted_at is `1.71E\\+12`"),
        ("job_id,submitted_at\na,2024-03-01\na,soon\na,later", "(?s)2 of the 3 rows.*data row 2: submitted_at is `soon`"),
        ("job_id,submitted_at\na,\nb,", "No row .* has a time for `submitted_at`"),
        ("job_id,Done\na,2024-03-01", "it has `job_id`, `Done`. Map it with --column submitted_at="),
        ("job_id,submitted_at,submitted_at\na,2024-03-01,2024-03-02", "more than one column `submitted_at`"),
        ("\n", "is empty"),
    ],
)  # fmt: skip
def test_what_is_in_doubt_is_refused_with_its_remedy(tmp_path, text, message):
    with pytest.raises(CrowdcastError, match=message):
        read_text(tmp_path, text)


@pytest.mark.parametrize(
    ("theirs", "ours", "ms"),
    [
        ("Took", "time_on_task_minutes", 120_000),
        ("Took", "time_on_task_ms", 2),
        ("TookSeconds", "time_on_task_ms", 2000),
    ],
)
def test_a_durations_unit_comes_from_its_name_or_the_mapping(tmp_path, theirs, ours, ms):
    con = read_text(
        tmp_path, f"job_id,submitted_at,{theirs}\na,2024-03-01,2", columns={ours: theirs}
    )
    assert value(con, "select time_on_task_ms from typed") == ms


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("a.csv", 'a,x,2024-03-01,"never closed'),
        ("a.csv", "a,x,2024-03-01,too,many"),
        ("a.jsonl", '{"job_id": "a", '),
    ],
)
def test_one_malformed_row_is_rejected_alone(tmp_path, name, bad):
    lines = [f'a,{number},2024-03-01,"fine"' for number in range(4)]
    lines = ["job_id,task_id,submitted_at,label", *lines]
    if name.endswith("jsonl"):
        lines = [json.dumps(row) for row in csv.DictReader(lines)]
    con = read_text(tmp_path, "\n".join([*lines[:2], bad, *lines[2:]]), name)
    sound = "select list(task_id order by 1) from typed where row_fault is null"
    assert value(con, sound) == ["0", "1", "2", "3"]
    assert value(con, "select count(row_fault) from typed") == 1


def test_the_jobs_input_is_read_the_same_way(tmp_path):
    jobs = tmp_path / "jobs.csv"
    jobs.write_bytes(
        "Plan\nJob ID;Target Tasks;Deadline At;Hourly Rate\n007;12.000;20.03.2024 12:00;12,50 €\nTotal;12.000".encode(
            "cp1252"
        )
    )
    con = read(jobs, name="jobs")
    query = "select job_id, target_tasks, deadline_at::varchar, hourly_rate from typed limit 1"
    assert rows(con, query) == [("007", 12_000, "2024-03-20 12:00:00+00", 12.5)]


@fewer_examples
@given(
    tasks=st.lists(
        st.tuples(
            st.datetimes(datetime(2020, 1, 1), datetime(2020, 5, 1)).map(lambda time: time.replace(microsecond=0)),
            st.text('ab é"\',;\t\n{%', min_size=1).map(lambda text: f"x{text}x"),
            st.integers(0, 10**7).map(lambda cents: cents / 100),
        ),
        max_size=8,
    ),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    spelling=st.sampled_from(SPELLINGS),
    marks=st.sampled_from([",.", ".,"]),
    title=st.sampled_from(["", "My log\n\n"]),
)  # fmt: skip
def test_any_way_of_saving_reads_back(
    tmp_path_factory, tasks, separator, line_end, encoding, spelling, marks, title
):
    tasks = [(datetime(2020, 1, 31), "shows the date order", 0.5), *tasks]
    table = [
        ["a", time.strftime(spelling), text, f"{reward:,.2f}".translate(str.maketrans(",.", marks))]
        for time, text, reward in tasks
    ]
    text = title + as_csv(
        ["job_id", "submitted_at", "label", "reward"],
        table,
        delimiter=separator,
        lineterminator=line_end,
    )
    con = read_text(tmp_path_factory.mktemp("saved"), text.encode(encoding))
    assert (
        rows(con, "select submitted_at::timestamp, label, reward from typed order by rowid")
        == tasks
    )
