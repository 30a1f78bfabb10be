"""Find the files that a path, folder or glob names, and unpack the packed ones."""

import glob
import gzip
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.scattered import record_folder, without_side_files

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
SHEET_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
DATA_SUFFIXES = {".csv", ".tsv", ".parquet", ".gz", ".zip"} | JSON_SUFFIXES | SHEET_SUFFIXES
# Engines write one table as many files. Its rows are spread over them, and are not repeated.
DATASET_PART = r"(/[^/]+=[^/]*)*/(part[-.]\d|data_\d|[0-9a-f]{32}-\d)[^/]*\.parquet$"
# Such a table's folder also holds the files of its earlier versions.
TABLE_MARKS = {
    "Delta": "_delta_log/*.json",
    "Iceberg": "metadata/*.metadata.json",
    "Hudi": ".hoodie/hoodie.properties",
}


@dataclass(frozen=True)
class File:
    name: str  # as the user knows it
    path: Path
    suffix: str


def find_files(given: str) -> list[Path]:
    path = Path(given).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    files: set[Path] = set()
    for match in matches:
        inside = (
            file
            for file in match.rglob("*")
            if _is_data(file.relative_to(match))
            or (not file.suffix and not _is_hidden(file.relative_to(match)) and record_folder(file))
        )
        files.update(without_side_files(inside) if match.is_dir() else [match])
    for folder in {
        parent for file in files if file.suffix == ".parquet" for parent in file.parents
    }:
        for kind, mark in TABLE_MARKS.items():
            if any(folder.glob(mark)):
                raise not_plain_parquet(str(folder), kind)
    return sorted(file for file in files if file.is_file() and not file.name.startswith("~$"))


def not_plain_parquet(folder: str, kind: str) -> CrowdcastError:
    return CrowdcastError(
        f"{folder} is a {kind} table, whose files also hold rows that were since changed or deleted. "
        "Give the table's name in your catalog, or export its current rows."
    )


def by_dataset(files: list[Path]) -> dict[Path, list[Path]]:
    """Each file on its own, but a Parquet table's parts, or a platform's records, under their folder."""
    groups = defaultdict(list)
    for file in files:
        folder = re.sub(DATASET_PART, "", file.absolute().as_posix())
        own = file if folder == file.absolute().as_posix() else Path(folder)
        groups[record_folder(file) or own].append(file)
    return groups


@contextmanager
def unchanged(paths: list[Path]) -> Iterator[None]:
    """Half of an old file and half of a new one is neither, whether or not it can be parsed."""
    before = list(map(_stamp, paths))
    try:
        yield
    finally:
        for path, stamp in zip(paths, before, strict=True):
            if _stamp(path) != stamp:
                raise CrowdcastError(
                    f"{path} changed while it was read. Build again once it is complete. A program "
                    "that writes it should write under another name, and rename at the end."
                )


def _stamp(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _is_data(path: PurePath) -> bool:
    return path.suffix.lower() in DATA_SUFFIXES and not _is_hidden(path)


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX", "_temporary")) for part in path.parts)


def unpack(path: Path, scratch: Path) -> Iterator[File]:
    size = path.stat().st_size
    allowed = min(
        max(limits.PACKING_RATIO * size, limits.ALWAYS_UNPACKED_BYTES), limits.UNPACKED_BYTES
    )
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as packed:
            yield _extract(str(path), PurePath(path.stem), packed, allowed, scratch)
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if _is_data(PurePath(each.filename))]
            if not members:
                raise CrowdcastError(f"{path} holds no CSV, JSON, Parquet or spreadsheet file.")
            if sum(member.file_size for member in members) > allowed:
                raise _too_large(str(path), allowed)
            for member in sorted(members, key=lambda each: each.filename):
                name, inner = f"{path}/{member.filename}", PurePath(member.filename)
                if member.flag_bits & 1:
                    raise CrowdcastError(f"{name} has a password. Unpack it first.")
                with archive.open(member) as stream:
                    yield _extract(name, inner, stream, allowed, scratch)
    else:
        yield File(str(path), path, path.suffix.lower())


def _extract(
    name: str, inner: PurePath, stream: IO[bytes] | gzip.GzipFile, allowed: int, scratch: Path
) -> File:
    if inner.suffix.lower() in (".gz", ".zip", ".tar"):
        raise CrowdcastError(f"{name} is an archive inside an archive. Unpack it first.")
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as unpacked:
        while chunk := stream.read(limits.MB):
            if unpacked.tell() > allowed:
                raise _too_large(name, allowed)
            unpacked.write(chunk)
    return File(name, Path(unpacked.name), inner.suffix.lower())


def _too_large(name: str, allowed: int) -> CrowdcastError:
    return CrowdcastError(
        f"{name} unpacks to more than {allowed // limits.MB:,} MB, the limit for an archive of its "
        "size. If it really is a log, unpack it yourself and give the files."
    )
