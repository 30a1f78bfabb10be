"""Each platform's export, in small made-up files that hold its traps."""

import gzip
import json
import re
import shutil
import zipfile

import pytest

from crowdcast import CrowdcastError
from support import BIN, ROOT, build, clean, read, rows, succeed, value, write_csv

EXPORTS = ROOT / "tests/exports"
COLUMNS = """
    job_id, item_id, contributor_id, strftime(submitted_at, '%Y-%m-%d %H:%M:%S'), time_on_task_ms,
    text_content, label, gold_label, reward
"""
SPAN = '[{"start":0,"end":3,"labels":["person"]}]'
EXPECTED = {
    "mturk.csv": [
        ("41", "H1", "W1", "2019-11-03 08:30:00", 60_000, "Rain again", "sad", None, 0.15),
        ("41", "H1", "W2", "2019-11-03 09:30:00", 30_000, "Rain again", "glad", None, 0.15),
        ("41", "H2", "W1", "2019-11-03 10:00:10", 10_000, "Sun at last", None, None, 0.15),
    ],
    "mturk-tools.csv": [
        ("T7", "H1", "W1", "2017-04-13 13:45:00", 300_000, None, '{"a":"yes","b":"no"}', None, 0.45),
        ("T7", "H2", "W1", "2017-04-13 13:46:00", 60_000, None, '{"a":"yes"}', None, 0.45),
    ],
    "f2077.csv": [
        ("2077", "1", "7", "2020-04-05 09:01:00", 30_000, "The match\nwas won", "sport", "sport", None),
        ("2077", "1", "8", "2020-04-05 09:05:20", 20_000, "The match\nwas won", "news", "sport", None),
        ("2077", "2", "7", "2020-04-05 09:01:00", 30_000, "Prices rose", "news", None, None),
    ],
    "toloka.tsv": [
        ("55", "i1", "w1", "2023-09-29 06:44:20", 10_250, "Первый текст", "true", "true", 0.01),
        ("55", "i2", "w1", "2023-09-29 06:44:20", 10_250, "Второй текст", "false", None, 0.01),
    ],
    "label-studio.json": [
        ("1", "1", "1", "2022-10-09 14:46:16", 4500, "今天很好", "Positive", "Positive", None),
        ("1", "2", "2", "2022-10-09 14:48:00", None, "Ann left", SPAN, None, None),
    ],
    "project-4-at-2022-10-09-15-00-ab12cd34.json": [
        ("4", "1", "2", "2022-10-09 14:29:32", 3127, "A fine day", "good", None, None),
        ("4", "2", "2", "2022-10-09 14:30:00", 8000, "Hard to say", None, None, None),
    ],
    "vans.csv": [
        ("vans", "7", "1", "2025-01-26 16:56:53", 3127, None, "Truck", None, None),
        ("vans", "8", "1", "2025-01-26 16:57:00", 2500, None, "Van", None, None),
    ],
    "prodigy_2023-09-16.jsonl": [
        ("prodigy", "-5", "set-a", "2023-09-16 10:01:23", None, "New data", "reject", None, None),
        ("prodigy", "3", "set-b", "2023-09-16 10:01:40", None, "Pick one", "B", None, None),
        ("prodigy", "4", None, "2023-09-16 10:01:50", None, "Ann left", '[{"start":0,"end":3,"label":"P"}]', None, None),
    ],
    "pybossa.json": [
        ("1", "30", "anonymous-1", "2014-03-25 10:23:43", None, None, '{"kind":"axe"}', None, None),
        ("1", "30", "2", "2014-03-25 11:00:00", None, None, "sword", None, None),
    ],
    "pybossa.csv": [
        ("60", "14", "anonymous-1", "2016-07-14 14:12:30", 30_000, None, '{"kind":"2"}', None, None),
        ("60", "15", "78", "2016-07-14 14:13:10", 10_000, None, '{"kind":"1"}', None, None),
    ],
    "zooniverse.csv": [
        ("31", "70", "anonymous-1", "2016-12-16 08:22:14", 12_500, "A grey cat", "Yes", None, None),
        ("32", "71", "volunteer", "2016-12-16 08:30:00", None, None, '["No",[1]]', '["No",[1]]', None),
    ],
}  # fmt: skip


@pytest.fixture(scope="module")
def cleaned(tmp_path_factory):
    """The exports, and Prodigy's again in overlapping pieces, whose tasks are then others."""
    folder = tmp_path_factory.mktemp("cleaned")
    text = (EXPORTS / "prodigy_2023-09-16.jsonl").read_text().replace(": 16948", ": 16949")
    lines = text.splitlines(keepends=True)
    (folder / "monday.jsonl").write_text("".join(lines[:1]))
    (folder / "tuesday.jsonl.gz").write_bytes(gzip.compress("".join(lines[:3]).encode()))
    with zipfile.ZipFile(folder / "later.zip", "w") as archive:
        archive.writestr("export/wednesday.jsonl", "".join(lines[2:]))
        archive.writestr("__MACOSX/export/._wednesday.jsonl", "junk")
    # A platform's times are UTC, wherever the user is.
    return clean(tmp_path_factory.mktemp("work"), EXPORTS, folder, timezone="Asia/Tokyo")


def without_platform(name):
    return name and re.sub(r"^[a-z_]+:|(?<=^anonymous)-\d+", "", name)


@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_is_read_with_no_options(cleaned, name):
    def comparable(job, item, contributor, *rest):
        return without_platform(job), item, without_platform(contributor), *rest

    source = f"where source_name like '%/{name}'"
    found = rows(cleaned, f"select {COLUMNS} from used {source} order by row_id")
    assert [comparable(*row) for row in found] == [comparable(*row) for row in EXPECTED[name]]
    reasons = rows(cleaned, f"select distinct reason from rejected_tasks {source}")
    assert reasons in ([], [("skipped",)])


def test_toloka_with_few_columns_still_gives_a_task_a_row(cleaned):
    query = "select count(distinct task_id), min(submitted_at)::varchar, count(time_on_task_ms) from used where job_id = '66'"
    assert rows(cleaned, query) == [(2, "2020-03-17 07:39:57.954+00", 0)]


def test_no_address_can_be_found_by_its_hash(cleaned):
    address = re.search(r"203\.0\.113\.\d+", (EXPORTS / "pybossa.json").read_text())[0]
    stand_ins = (
        "select contributor_id from crowdcast_input_tasks where contributor_id like '%anonymous%'"
    )
    assert rows(cleaned, stand_ins)
    assert rows(cleaned, f"{stand_ins} and contains(contributor_id, md5('{address}'))") == []


def test_an_export_without_times_is_refused(tmp_path):
    (tmp_path / "old.jsonl").write_text('{"_input_hash": 1, "_task_hash": 2, "answer": "accept"}\n')
    with pytest.raises(CrowdcastError, match=r"prodigy export with no times.*submitted_at"):
        read(tmp_path / "old.jsonl")


def test_a_mapping_overrides_a_formats_choice():
    con = read(EXPORTS / "mturk.csv", columns={"label": "AssignmentStatus"})
    assert value(con, "select min(label) from typed") == "Approved"


def test_a_resaved_export_does_not_keep_its_platforms_date_order(tmp_path):
    path = tmp_path / "f1.csv"
    path.write_text((EXPORTS / "f2077.csv").read_text().replace("4/5/2020", "05/04/2020"))
    with pytest.raises(CrowdcastError, match="--date-order"):
        read(path)


def test_overlapping_exports_count_once_whatever_they_are_called(cleaned):
    query = "select job_id, count(*) from used where platform = 'prodigy' group by 1 order by 1"
    assert rows(cleaned, query) == [("monday", 3), ("prodigy", 3)]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    shutil.copytree(EXPORTS, folder / "exports")
    shutil.copy(EXPORTS / "toloka.tsv", folder / "exports/toloka (1).tsv")
    return folder, build(folder, folder / "exports", models=["persistence"])


def test_platforms_mix_without_mixing_up_their_ids(mixed):
    _, con = mixed
    assert value(con, "select count(*) from tasks") == sum(map(len, EXPECTED.values())) + 2
    assert value(con, "select sum(reward) from tasks where job_id = '55'") == 0.02
    assert rows(con, "select job_id, n_tasks from jobs where job_id like '%:1' order by 1") == [
        ("label_studio:1", 2),
        ("pybossa:1", 2),
    ]
    shared = "select contributor_id from tasks where contributor_id is not null group by 1 having count(distinct platform) > 1"
    assert rows(con, shared) == []


def test_exports_give_a_target_only_where_they_show_work_left(mixed):
    query = "select job_id, title, target_tasks from jobs where target_tasks > 0 order by 1"
    assert rows(mixed[1], query) == [("41", "Rate the tone", 6), ("label_studio:1", None, 3)]


def test_personal_details_are_never_stored(mixed):
    _, con = mixed
    everything = str([rows(con, f"from {name}") for (name,) in rows(con, "show tables")])
    assert "anonymous-1" in everything
    for detail in (
        "203.0.113",
        "Secretville",
        "SecretBrowser",
        "secret@",
        "5ec4e7",
        "crowdcast-anonymous",
    ):
        assert detail not in everything


def test_check_reports_what_a_build_does(mixed):
    folder, con = mixed
    plain = write_csv(folder / "plain.csv", [{"submitted_at": "1900-01-01"}])
    assert "--column job_id=" in succeed(BIN / "crowdcast", "check", plain).stdout
    printed = succeed(BIN / "crowdcast", "check", folder / "exports").stdout
    assert "published" not in printed
    assert "f2077.csv: appen export" in printed
    assert f"Tasks: {value(con, 'select count(*) from tasks')}," in printed
    for count, reason in rows(con, "select count(*), reason from rejected_tasks group by 2"):
        assert f"  {count} {reason}" in printed


def test_an_exports_questions_reviews_and_corrections_reach_the_answers(tmp_path):
    def annotation(number, person, *result, **more):
        made = {
            "id": number,
            "completed_by": person,
            "created_at": f"2024-05-06T09:{number:02}:00Z",
        }
        return made | {"result": list(result)} | more

    def chosen(name, *choices):
        return {"from_name": name, "type": "choices", "value": {"choices": list(choices)}}

    def span(start, name):
        value = {"start": start, "end": start + 3, "text": "xxx", "labels": [name]}
        return {"from_name": "ner", "type": "labels", "value": value}

    first = [chosen("pets", "cat", "dog"), span(0, "A"), span(4, "B"), chosen("spam", "no")]
    items = [
        [annotation(1, 1, *first), annotation(2, 2, chosen("pets", "dog", "cat"), *first[:0:-1])],
        [annotation(3, 1, chosen("spam", "yes")), annotation(4, 2, chosen("spam", "yes"))],
    ]
    items[1].append(annotation(5, 3, *first, reviews=[{"accepted": False}]))
    export = [
        {"id": number, "project": 9, "data": {"text": "Ann Lee"}, "annotations": annotations}
        for number, annotations in enumerate(items)
    ]
    (tmp_path / "in").mkdir()
    (tmp_path / "in/project.json").write_text(json.dumps(export))
    audio = {"_input_hash": 1, "_task_hash": 2, "_view_id": "audio_manual", "answer": "accept"}
    lines = [
        audio
        | {
            "_timestamp": 1715000000,
            "_annotator_id": at,
            "audio_spans": [{"start": at, "end": at + 1}],
        }
        for at in (1, 5)
    ]
    (tmp_path / "in/audio.jsonl").write_text("\n".join(map(json.dumps, lines)))
    judgments = [
        {
            "_unit_id": unit,
            "_worker_id": worker,
            "_created_at": "5/16/2024 10:00:00",
            "mood": "ab"[unit * worker == 2],
            "text": f"text {unit}",
        }
        for unit in range(12)
        for worker in range(3)
    ]
    judgments[0]["text"] += "."
    write_csv(tmp_path / "in/f5.csv", judgments)
    task = {"job_id": "fixed", "task_id": 1, "item_id": 1, "contributor_id": "c"}
    edits = [
        task | {"submitted_at": f"2024-05-06 {hour}:00", "label": label}
        for hour, label in ((10, "cat"), (11, "dog"), (11, "dog"))
    ]
    write_csv(tmp_path / "in/edits.csv", edits)

    con = build(tmp_path, tmp_path / "in", models="persistence", as_of="now")
    assert rows(
        con,
        "select job_id, question, kind, pairwise_agreement from label_kinds join job_agreement using (job_id, question) order by all",
    ) == [
        ("5", "mood", "categories", pytest.approx(1 - 2 / 12 * 2 / 3)),
        ("9", "ner", "spans", 1),
        ("9", "pets", "sets", 1),
        ("9", "spam", "categories", 1),
        ("audio", "audio_spans", "regions", 0),
        ("fixed", "label", "categories", None),
    ]
    assert rows(
        con,
        "select label, n_labels from item_labels where item_id = '1' and job_id in ('9', 'fixed') order by job_id, question",
    ) == [("[]", 2), ("[]", 2), ("yes", 2), ("dog", 1)]
    assert value(con, "select task_id from tasks where review_status = 'rejected'") == "5"
