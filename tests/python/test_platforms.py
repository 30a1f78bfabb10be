"""Exports that are nested, scattered or untimed, and logs that are easy to misread."""

import csv
import json
import shutil
from collections import Counter

import duckdb
import pytest

from crowdcast import CrowdcastError
from crowdcast_udfs.quality.marks import Mark, read_marks
from support import ROOT, build, read, rows, value, write_csv

EXPORTS = ROOT / "tests/exports"
TONE = [{"from_name": "tone", "type": "choices", "value": {"choices": ["calm"]}}]


def at(minute, second=0):
    return f"2024-05-06T09:{minute:02}:{second:02}Z"


def save(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def write_exports(folder):
    folder.mkdir(exist_ok=True)
    write_csv(
        folder / f"prolific_export_{'ab' * 12}.csv",
        [
            {
                "Submission id": f"s{n}",
                "Participant id": f"p{n}",
                "Status": status,
                "Started at": at(0),
                "Completed at": at(n),
                "Time taken": 60 * n,
                "Ethnicity simplified": "Secret",
            }
            for n, status in enumerate(["APPROVED", "REJECTED", "RETURNED", "TIMED-OUT"], start=1)
        ],
    )

    def label(name, skipped, action):
        return {
            "id": name,
            "performance_details": {"seconds_to_create": 12, "skipped": skipped},
            "label_details": {
                "created_at": at(1),
                "created_by": name,
                "reviews": [{"action": action}],
            },
            "annotations": {
                "classifications": [
                    {"name": "tone", "radio_answer": {"name": "calm"}},
                    {"name": "tags", "checklist_answers": [{"name": "a"}, {"name": "b"}]},
                ],
                "objects": [{"name": "PER", "location": {"start": 0, "end": 2}}],
            },
        }

    save(
        folder / "box.ndjson",
        *(
            {
                "data_row": {"id": f"r{n}", "row_data": "Ann left"},
                "projects": {"box": {"name": "Names", "labels": labels}},
            }
            for n, labels in enumerate(
                [[label("l1", False, "Approve")], [label("l2", True, None)], []]
            )
        ),
    )

    # Cut down from what Potato 2.12 wrote.
    save(
        folder / "potato/notes/first/user_state.json",
        {
            "user_id": "first",
            "instance_id_to_label_to_value": {"n1": [[{"schema": "tone", "name": "calm"}, "calm"]]},
            "instance_id_to_span_to_value": {
                "n2": [[{"schema": "names", "name": "PER", "start": 0, "end": 3}, "Ann"]]
            },
            "instance_id_to_behavioral_data": {
                "n1": {
                    "session_end": 1714986060.0,
                    "total_time_ms": 4870,
                    "annotation_changes": [{"timestamp": 1714986058.0}],
                },
                "n2": {
                    "session_end": None,
                    "total_time_ms": 0,
                    "annotation_changes": [{"timestamp": 1714986120.0}],
                },
            },
        },
    )
    save(folder / "potato/notes/first/annotation_history.jsonl", {"action_id": 1})

    events = [
        ("send:working_time", 1, "ann", 40_000),
        ("click:element", 2, "ann", 0),
        ("send:working_time", 3, "ann", 20_000),
        ("update:job", 4, "lead", 0),
        ("send:working_time", 5, "bo", 9000),
        ("update:job", 6, "bo", 0),
        ("send:working_time", 7, "bo", 1000),
    ]
    write_csv(
        folder / "events.csv",
        [
            {
                "scope": scope,
                "timestamp": at(minute),
                "obj_name": "state",
                "obj_val": "completed",
                "duration": ms,
                "project_id": 30,
                "task_id": 2,
                "job_id": 8,
                "user_name": person,
                "user_email": "secret@example.com",
                "payload": json.dumps({"working_time": ms}),
            }
            for scope, minute, person, ms in events
        ],
    )

    for item in range(2):
        answer = {
            "workerId": "private.1",
            "submissionTime": at(item),
            "timeSpentInSeconds": 2.5,
            "answerContent": {"animal": {"label": "cat"}},
        }
        save(
            folder
            / f"pets/annotations/worker-response/iteration-1/{item}/2024-05-06_09:00:00.json",
            {"answers": [answer]},
        )
    save(folder / "pets/annotations/intermediate/1/annotations.json", {"other": 1})

    stored = {
        "id": 501,
        "completed_by": {"id": 1},
        "result": TONE,
        "created_at": at(1),
        "lead_time": 20.0,
        "project": 25,
        "task": {"id": 7, "data": {"text": "a note"}},
    }
    save(folder / "bucket/501", stored)
    (folder / "bucket/502").write_text('{"id": 502, "comp')
    save(
        folder / "old/0.json",
        {
            "id": 0,
            "data": {"text": "a note"},
            "completions": [
                {"id": 1001, "created_at": 1714986060, "lead_time": 12.0, "result": TONE}
            ],
        },
    )
    save(
        folder / "skips.jsonl",
        *(
            {
                "id": n,
                "project": 26,
                "data": {},
                "annotations": [
                    {
                        "id": n,
                        "completed_by": 1,
                        "created_at": at(1),
                        "result": TONE,
                        "was_cancelled": n > 1,
                    }
                ][: n < 4],
            }
            for n in range(1, 6)
        ),
    )

    judgment = {
        "id": 700,
        "started_at": at(0, 20),
        "created_at": at(1),
        "worker_id": 9,
        "tainted": False,
        "data": {"tone": "calm"},
    }
    save(
        folder / "job_4242.json",
        {
            "id": 50,
            "job_id": 4242,
            "judgments_count": 1,
            "data": {"text": "a note", "tone_gold": "angry"},
            "results": {"judgments": [judgment]},
        },
    )
    form = "<QuestionFormAnswers><Answer><QuestionIdentifier>tone</QuestionIdentifier><FreeText>calm &amp; dry</FreeText></Answer></QuestionFormAnswers>"
    assignment = {
        "AssignmentId": "A1",
        "HITId": "H1",
        "WorkerId": "W1",
        "AssignmentStatus": "Approved",
        "AcceptTime": at(0, 30),
        "SubmitTime": at(1),
        "Answer": form,
    }
    save(folder / "hits/H1.json", {"NumResults": 1, "Assignments": [assignment]})


def write_traps(folder):
    write_csv(
        folder / "shared.csv",
        [
            {"job_id": "shared", "task_id": 1, "contributor_id": person, "submitted_at": at(n)}
            for n, person in enumerate(["a", "b", "a", None])
        ],
    )
    for name, items in (("early", range(3)), ("late", range(1, 4))):
        write_csv(
            folder / f"{name}.csv",
            [{"job_id": "overlap", "item_id": n, "submitted_at": at(n)} for n in items],
        )
        write_csv(
            folder / f"zoo-{name}.csv",
            [
                {
                    "classification_id": n,
                    "workflow_id": "zoo",
                    "user_name": f"not-logged-in-{name}",
                    "created_at": at(n),
                    "metadata": json.dumps({"started_at": at(n), "finished_at": at(n, 5)}),
                }
                for n in items
            ],
        )
    write_csv(
        folder / "run.csv",
        [
            {
                "classification_id": 10 + n,
                "workflow_id": "run",
                "user_name": "v",
                "created_at": at(n),
                "metadata": json.dumps({"started_at": at(0), "finished_at": at(n)}),
            }
            for n in (1, 2, 3)
        ],
    )
    write_csv(folder / "reviews_2024-05-06.csv", [{"submitted_at": at(1)}])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("platforms")
    write_exports(folder / "in")
    write_traps(folder / "in")
    return build(folder, folder / "in", models="persistence").execute("set timezone = 'UTC'")


BOX = '{"entities":[{"start":0,"end":3,"label":"PER"}],"tags":["a","b"],"tone":["calm"]}'
TASKS = {
    "ab" * 12: [(None, "p1", 1, 60_000, None, "accepted"), (None, "p2", 2, 120_000, None, "rejected")],
    "box": [("r0", "l1", 1, 12_000, BOX, "accepted")],
    "notes": [("n1", "first", 1, 4870, "calm", None), ("n2", "first", 2, None, '[{"start":0,"end":3,"label":"PER"}]', None)],
    "30": [("8", "ann", 4, 60_000, None, None), ("8", "bo", 6, 9000, None, None)],
    "pets": [(str(n), "private.1", n, 2500, '{"label":"cat"}', None) for n in range(2)],
    "25": [("7", "1", 1, 20_000, "calm", None)],
    "old": [("0", None, 1, 12_000, "calm", None)],
    "4242": [("50", "9", 1, 40_000, "calm", None)],
    "hits": [("H1", "W1", 1, 30_000, "calm & dry", "accepted")],
    "shared": [(None, "a", 0, None, None, None), (None, "b", 1, None, None, None)],
    "overlap": [(str(n), None, n, None, None, None) for n in range(4)],
    "zoo": [(None, "anonymous-1", n, 5000, None, None) for n in range(4)],
    "run": [(None, "v", n, 60_000, None, None) for n in (1, 2, 3)],
    "reviews": [(None, None, 1, None, None, None)],
}  # fmt: skip


@pytest.mark.parametrize("job", TASKS)
def test_each_gives_its_tasks(built, job):
    columns = "item_id, contributor_id, minute(submitted_at), time_on_task_ms, label, review_status"
    found = rows(built, f"select {columns} from tasks where job_id = '{job}' order by submitted_at")
    assert found == TASKS[job]


def test_what_is_not_a_task_is_named(built):
    assert Counter(reason for (reason,) in rows(built, "select reason from rejected_tasks")) == {
        "skipped": 5,
        "duplicate": 6,
        "malformed_row": 1,
    }


def test_skipped_items_go_back_to_the_queue(built):
    query = "select job_id, title, target_tasks from jobs where target_tasks > 0 order by 1"
    assert rows(built, query) == [("26", None, 5), ("box", "Names", 3)]


def test_answers_reach_their_questions(built):
    query = "select job_id, question, label from item_labels where job_id in ('box', 'pets', '4242') and item_id != '1' order by all"
    assert rows(built, query) == [
        ("4242", "tone", "angry"),
        ("box", "entities", '[{"start":0,"end":3,"label":"PER"}]'),
        ("box", "tags", '["a","b"]'),
        ("box", "tone", "calm"),
        ("pets", "animal", "cat"),
    ]


def test_demographics_and_addresses_are_never_stored(built):
    everything = str([rows(built, f"from {name}") for (name,) in rows(built, "show tables")])
    assert "private.1" in everything
    assert "secret" not in everything.lower()


UNTIMED = {
    "argilla.jsonl": (
        {"id": "r", "fields": {"text": "hi"}, "responses": {"tone": [{"value": "calm", "user_id": "u"}]}},
        ("r", "u", "tone", "calm"),
    ),
    "flat.jsonl": (
        {"id": "r", "_server_id": "s", "tone.responses": ["calm"], "tone.responses.users": ["u"]},
        ("r", "u", "tone", "calm"),
    ),
    "ann.jsonl": (
        {"id": 1, "text": "Ann left", "label": [[0, 3, "PER"]], "Comments": []},
        ("1", "ann", None, '{"label":[{"start":0,"end":3,"label":"PER"}]}'),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", UNTIMED)
def test_answers_without_times_are_labels_and_not_tasks(tmp_path, name):
    record, expected = UNTIMED[name]
    path = save(tmp_path / name, record)
    query = "select item_id, contributor_id, question, label from typed"
    assert rows(read(path, name="labels"), query) == [expected]
    with pytest.raises(CrowdcastError, match="--labels"):
        read(path)


@pytest.mark.parametrize("extra", ["answers", "Assignments", "_server_id", "Comments"])
def test_a_plain_log_with_a_platforms_word_stays_plain(tmp_path, extra):
    record = {"id": 1, "text": "hi", "label": "a", "submitted_at": at(1), extra: "x"}
    con = read(save(tmp_path / "log.jsonl", record))
    assert rows(con, "select platform, job_id, label from typed") == [(None, "log", "a")]


def flat_export(path, columns, people=1, untouched=False):
    """`columns` gives each value from the item and the person."""
    own = {"annotation_id": 1, "annotator": 1, "created_at": at(1)}
    records = [
        own | {"id": item} | {name: made(item, person) for name, made in columns.items()}
        for item in range(12)
        for person in range(people)
    ]
    records += [{"id": 99, "label": "guess", "text": "not yet read"}] * untouched
    with path.open("w") as file:
        writer = csv.DictWriter(file, sorted(records[0]))
        writer.writeheader()
        writer.writerows(records)
    return path


STORY = {"text": lambda item, _: f"story number {item}"}
GUESSED = STORY | {"label": lambda item, _: f"guess{item % 2}"}
TOPIC = {"topic": lambda item, person: "ab"[item * person == 1]}


@pytest.mark.parametrize(
    ("columns", "options", "label"),
    [
        (STORY | TOPIC, {}, "a"),
        (GUESSED | TOPIC, {}, None),
        (GUESSED | TOPIC, {"people": 2}, "a"),
        (GUESSED | TOPIC, {"untouched": True}, "a"),
        ({"label": lambda item, _: f"/data/{item}.wav", "text": lambda *_: "we said so"}, {}, "we said so"),
    ],
)  # fmt: skip
def test_a_flat_exports_answer_is_told_by_evidence_and_never_by_name(
    tmp_path, columns, options, label
):
    con = read(flat_export(tmp_path / "flat.csv", columns, **options))
    assert rows(con, "select distinct label from typed where item_id = '0'") == [(label,)]


def test_a_platforms_zone_names_are_its_own():
    query = "select max(submitted_at)::varchar from typed"
    assert (
        value(read(EXPORTS / "mturk.csv", timezone="Asia/Manila"), query)
        == "2019-11-03 10:00:10+00"
    )


def test_a_url_or_a_renamed_workbook_is_named_as_the_cause(tmp_path):
    with pytest.raises(CrowdcastError, match="given as a URL") as refusal:
        read("https://example.com/log.csv?key=secret")
    assert "secret" not in str(refusal.value)
    archive = shutil.make_archive(tmp_path / "book", "zip", EXPORTS)
    with pytest.raises(CrowdcastError, match="is a workbook"):
        read(shutil.move(archive, tmp_path / "f1.csv"))


def test_files_that_are_read_as_one_may_be_named_one_by_one(tmp_path):
    record = {"job_id": "a", "submitted_at": at(1)}
    paths = [save(tmp_path / f"records/{n}.json", record) for n in range(3)]
    for n in range(2):
        paths.append(tmp_path / f"part-{n}.parquet")
        duckdb.read_json(str(paths[0])).write_parquet(str(paths[-1]))
    assert value(read(*paths), "select count(*) from typed") == 5


def test_numbers_keep_their_meaning_in_another_spelling(tmp_path):
    event = {"scope": "update:job", "timestamp": at(1), "obj_name": "state", "obj_val": "completed"}
    path = write_csv(tmp_path / "events.csv", [event | {"project_id": 30.0, "job_id": 8.0}])
    assert rows(read(path), "select job_id, item_id from typed") == [("30", "8")]
    assert read_marks('[{"start": "0", "end": "3"}]') == [Mark((0,), (3,), "")]
