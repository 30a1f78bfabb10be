"""`crowdcast export`, read back by other programs than wrote it."""

import csv
from datetime import datetime

import openpyxl
import pyarrow.parquet
import pytest

import crowdcast
from awkward_work import FORMULAS
from crowdcast.cli import main
from crowdcast.export import workbook
from support import rows, value

ITEMS = {*FORMULAS, "-1", "007"}


def export(awkward, *flags):
    return main(["export", "--db", str(awkward.db), *map(str, flags)])


def test_a_workbook_has_the_tables_with_text_as_text_and_local_times(awkward, tmp_path):
    assert export(awkward, "--out", tmp_path / "out.xlsx") == 0
    book, con = openpyxl.load_workbook(tmp_path / "out.xlsx"), crowdcast.connect(awkward.db)
    assert {"job_completion", "spend", "contributor_quality", "item_labels"} < set(book.sheetnames)
    for name in book.sheetnames[1:]:
        assert book[name].max_row - 1 == value(con, f"select count(*) from {name}")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= set("sndb")
    assert {row[1] for row in book["item_labels"].values if row[0] == "answers"} == ITEMS

    header, first, *_ = book["job_completion"].values
    assert dict(zip(header, first, strict=True))["deadline_at"] == datetime(2024, 3, 2, 16)
    assert "Asia/Tokyo" in book["about"]["A1"].value
    assert ("job_completion", "deadline_at", "When the job is due.") in book["about"].values


def test_csv_runs_no_formula_and_parquet_is_exact(awkward, tmp_path):
    for form in ("csv", "parquet"):
        assert export(awkward, "--format", form, "--out", tmp_path / "out") == 0
    with (tmp_path / "out/item_labels.csv").open(encoding="utf-8-sig", newline="") as file:
        items = {row["item_id"] for row in csv.DictReader(file) if row["job_id"] == "answers"}
    assert items == {"'=1+1", "{=1+1}", "'+SUM(A1)", "'@x", "'-2+3", "-1", "007"}
    assert "Zoë" in (tmp_path / "out/contributor_quality.csv").read_text("utf-8")
    stored = pyarrow.parquet.read_table(tmp_path / "out/item_labels.parquet").to_pylist()
    assert [tuple(row.values()) for row in stored] == rows(
        crowdcast.connect(awkward.db), "from item_labels order by all"
    )


def test_a_file_is_replaced_only_on_request_and_stays_private(awkward, tmp_path, capsys):
    out = tmp_path / "spend.csv"
    out.write_text("my notes")
    out.chmod(0o600)
    assert export(awkward, "--table", "spend", "--out", out) == 1
    assert ("--overwrite" in capsys.readouterr().err, out.read_text()) == (True, "my notes")
    assert export(awkward, "--table", "spend", "--out", out, "--overwrite") == 0
    assert ("work_date" in out.read_text("utf-8"), out.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "all.csv"], "can hold one table"),
        (["--out", "all.csv", "--format", "parquet"], "Leave one out"),
        (["--out", "folder"], "ends in .xlsx"),
        (["--out", "a.xlsx", "--table", "task_recommendations"], "have no task_recommendations"),
        (["--out", "a.xlsx"], "does not fit a sheet"),
    ],
)
def test_what_cannot_be_written_is_refused(awkward, tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(workbook, "MAX_ROWS", 10)
    assert export(awkward, *flags) == 1
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
