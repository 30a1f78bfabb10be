"""Past a limit, the refusal is clear and needs little memory or time."""

import gzip
import resource
import subprocess
import zipfile

import openpyxl
import pytest

from support import BIN, read, rows

HEADER = b"job_id,submitted_at,label\n"
MB = 1 << 20
READ = """
import sys, duckdb
from crowdcast import CrowdcastError
from crowdcast.inputs.loading import ReadOptions, load_input
try:
    load_input(duckdb.connect(), "tasks", sys.argv[1], "typed", ReadOptions())
except CrowdcastError as error:
    sys.exit(str(error))
"""


def long_field(path):
    path.write_bytes(HEADER + b"a,2024-03-01," + b"x" * 40 * MB)


def long_record(path):
    path.write_bytes(
        b'{"job_id": "a", "submitted_at": "2024-03-01", "label": "' + b"x" * 100 * MB + b'"}'
    )


def deep_record(path):
    path.write_bytes(b'{"job_id": "a", "label": ' + b"[" * 200_000 + b"]" * 200_000 + b"}")


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"a" * 50 * MB) * 200)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("log.csv", b"a" * 150 * MB)


def vast_sheet(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "job_id"
    book.save(path)


def cap_resources():
    resource.setrlimit(resource.RLIMIT_DATA, (2000 * MB, 2000 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("log.csv", long_field, "a line of over 32 MB"),
        ("log.jsonl", long_record, "a record of over 32 MB"),
        ("log.jsonl", deep_record, "nests more than 500 levels"),
        ("log.csv.gz", gzip_bomb, "unpacks to more than"),
        ("log.zip", zip_bomb, "unpacks to more than 100 MB"),
        ("log.xlsx", vast_sheet, "past the limit for a workbook"),
        ("log.parquet", long_field, "cannot be read"),
        ("log.zip", deep_record, "cannot be read"),
        ("log.xlsx", deep_record, "cannot be read as a workbook"),
    ],
)
def test_it_is_refused_under_a_cap(tmp_path, name, write, message):
    write(tmp_path / name)
    command = [BIN / "python", "-c", READ, tmp_path / name]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_resources)
    (tmp_path / name).unlink()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr[-500:]
    assert message in done.stderr


def test_a_field_below_the_limit_is_read_whole(tmp_path):
    (tmp_path / "log.csv").write_bytes(HEADER + b"a,2024-03-01," + b"x" * 20 * MB)
    assert rows(read(tmp_path / "log.csv"), "select length(label) from typed") == [(20 * MB,)]
