"""Turn what the user gave (paths, folders, globs, a relation) into things that SQL can read."""

import csv
import glob
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.results import PUBLISHED
from crowdcast.sql import identifier, literal

_NAME_PART = r'(?:\w+|"(?:[^"]|"")+")'
_RELATION = re.compile(rf"{_NAME_PART}(?:\.{_NAME_PART}){{0,2}}")
_OVERFLOW = "crowdcast overflow"


@dataclass(frozen=True)
class Scan:
    sql: str  # stands after `from`
    fault: str = "null"  # SQL for why a row could not be split into fields


@dataclass(frozen=True)
class Source:
    name: str
    column_types: dict[str, str]
    scans: tuple[Scan, ...]  # fastest first; a later one is for when an earlier one refuses


def find_sources(con: duckdb.DuckDBPyConnection, name: str, given: str) -> Iterator[Source]:
    if paths := _find_files(given):
        for path in paths:
            opener = _OPENERS.get(path.suffix.lower(), _open_delimited)
            try:
                yield opener(con, path)
            except (OSError, UnicodeError, csv.Error, duckdb.Error) as error:
                raise CrowdcastError(f"{path} cannot be read: {error}") from error
    elif relation := _find_relation(con, given):
        yield relation
    else:
        raise CrowdcastError(
            f"Found no {name} at {given}: no file or relation matches it. "
            f"Relative paths start at {Path.cwd()}."
        )


def _find_files(given: str) -> list[Path]:
    path = Path(given).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    files: set[Path] = set()
    for match in matches:
        inside = (file for file in match.rglob("[!._]*") if file.suffix.lower() in _OPENERS)
        files.update(inside if match.is_dir() else [match])
    return sorted(file for file in files if file.is_file())


def _find_relation(con: duckdb.DuckDBPyConnection, given: str) -> Source | None:
    if not _RELATION.fullmatch(given) or Path(given).suffix.lower() in _OPENERS:
        return None
    for relation in (f"{PUBLISHED}.{given}", given):
        try:
            return _describe(con, given, relation)
        except (duckdb.CatalogException, duckdb.BinderException, duckdb.ParserException):
            continue
    return None


def _describe(con: duckdb.DuckDBPyConnection, name: str, sql: str) -> Source:
    columns = con.execute(f"describe from {sql}").fetchall()
    return Source(name, {column[0]: column[1] for column in columns}, (Scan(sql),))


def _path_literal(path: Path) -> str:
    return literal(glob.escape(str(path.absolute())))


def _text_columns(names: list[str]) -> str:
    return "{" + ", ".join(f"{literal(name)}: 'varchar'" for name in names) + "}"


def _open_parquet(con: duckdb.DuckDBPyConnection, path: Path) -> Source:
    sql = f"read_parquet({_path_literal(path)}, hive_types_autocast = false)"
    return _describe(con, str(path), sql)


def _open_json_lines(con: duckdb.DuckDBPyConnection, path: Path) -> Source:
    options = f"{_path_literal(path)}, ignore_errors = true, hive_partitioning = false"
    query = (
        f"select distinct unnest(json_keys(json)) from read_ndjson_objects({options}) order by 1"
    )
    names = [name for (name,) in con.execute(query).fetchall()]
    all_null = f"coalesce({', '.join(map(identifier, names))}) is null"
    scan = Scan(
        f"read_ndjson({options}, columns = {_text_columns(names)})",
        fault=f"case when {all_null} then 'the line is not a JSON object' end",
    )
    return Source(str(path), dict.fromkeys(names, "VARCHAR"), (scan,))


def _open_delimited(con: duckdb.DuckDBPyConnection, path: Path) -> Source:
    with path.open(encoding="utf-8-sig", newline="") as file:
        line = file.readline()
    headers = {mark: next(csv.reader([line], delimiter=mark), []) for mark in ",;\t|"}
    delimiter = max(headers, key=lambda mark: len(headers[mark]))
    names = [name or f"column {i}" for i, name in enumerate(headers[delimiter], start=1)]

    def read(columns: list[str], options: str = "") -> str:
        return f"""(
            from read_csv(
                {_path_literal(path)}, columns = {_text_columns(columns)}, header = true,
                delim = {literal(delimiter)}, quote = '"', escape = '"', auto_detect = false,
                hive_partitioning = false {options}
            )
            where coalesce({", ".join(map(identifier, columns))}) is not null
        )"""

    tolerant = Scan(
        read([*names, _OVERFLOW], ", null_padding = true, strict_mode = false, parallel = false"),
        fault=f"if({identifier(_OVERFLOW)} is null, null, 'more fields than the header has')",
    )
    return Source(str(path), dict.fromkeys(names, "VARCHAR"), (Scan(read(names)), tolerant))


_OPENERS = {
    ".csv": _open_delimited,
    ".tsv": _open_delimited,
    ".parquet": _open_parquet,
    ".jsonl": _open_json_lines,
    ".ndjson": _open_json_lines,
}
