"""Load one input into a table. Every row is kept; what could not be read stands beside it.

A first pass types the values that DuckDB reads as they are. Only the rest, if any, get a second.
"""

import csv
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.files import File, by_dataset, find_files, unchanged, unpack
from crowdcast.inputs.first_pass import create_table, insert_rows
from crowdcast.inputs.matching import Match, check_mapping, known_names, match_columns
from crowdcast.inputs.numbers import MILLISECONDS, Notation, read_numbers
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.records import open_records
from crowdcast.inputs.scattered import gather
from crowdcast.inputs.schema import DURATION, INPUTS, Kind
from crowdcast.inputs.sources import describe, open_file, open_parquet, open_relation
from crowdcast.inputs.table import Table
from crowdcast.inputs.times import Clock, read_times
from crowdcast.inputs.verdict import refuse_rounded_ids, refuse_unreadable
from crowdcast.sql import literal, one_row


@dataclass(frozen=True)
class Loaded:
    table: Table
    match: Match
    clock: Clock
    notation: Notation

    @property
    def description(self) -> str:
        match, name = self.match, self.table.name
        if match.format:
            return f"{name}: {match.format.platform} export"
        unit = "" if match.duration_unit in (None, "ms") else f" in {match.duration_unit}"
        columns = [
            ours
            + ("" if theirs.name == ours else f" from `{theirs.name}`")
            + (unit if ours == DURATION else "")
            for ours, theirs in match.fields.items()
        ]
        unused = [field.name for field in self.table.fields if field not in match.fields.values()]
        return f"{name}: {', '.join(columns)}" + (
            f"; not used: {', '.join(unused[:20])}" if unused else ""
        )


# A path or a table's name, a list of those, or what dbt made of a ref or a source.
Given = str | list[str] | Mapping[str, str] | None


def load_input(
    con: duckdb.DuckDBPyConnection,
    name: str,
    given: Given,
    target: str,
    options: ReadOptions,
) -> list[Loaded]:
    check_mapping(options.columns)
    create_table(con, name, target)
    loaded: dict[str, Loaded] = {}
    known = known_names(name, options.columns)

    def load(tables: Iterable[Table]) -> None:
        for table in tables:
            if table.name not in loaded:
                loaded[table.name] = _load_table(name, table, target, options)

    if isinstance(given, Mapping):
        with naming_failures(given["name"]):
            load([describe(con, given["name"], f"({given['query']})")])
    found = {place: find_files(place) for place in places(given)}
    for place in (place for place, files in found.items() if not files):
        with naming_failures(place):
            load([_relation(con, name, place)])
    # All at once, as a shell may have spread one folder's parts over many arguments.
    files = list(dict.fromkeys(chain.from_iterable(found.values())))
    for source, paths in by_dataset(files).items():
        with (
            unchanged(paths),
            naming_failures(str(source)),
            tempfile.TemporaryDirectory(prefix="crowdcast-") as scratch,
        ):
            load(_tables(con, source, paths, known, Path(scratch)))

    _second_pass(con, name, target, loaded, options)
    matches = {source: each.match for source, each in loaded.items()}
    try:
        refuse_unreadable(
            lambda *query: con.execute(*query).fetchall(), name, target, matches, options
        )
    except CrowdcastError:
        if one_row(con, "select current_setting('preserve_insertion_order')")[0]:
            raise
        # The refusal names rows by number, so read them again in the file's own order.
        con.execute("set preserve_insertion_order = true")
        return load_input(con, name, given, target, options)
    refuse_rounded_ids(con, name, target)
    return list(loaded.values())


def load_part(name: str, table: Table, target: str, options: ReadOptions) -> None:
    """Some of an input's rows. Whether too many are unreadable is left to be judged on all."""
    create_table(table.con, name, target)
    loaded = _load_table(name, table, target, options)
    refuse_export_in_parts(table.name, loaded.match)
    _second_pass(table.con, name, target, {table.name: loaded}, options)
    refuse_rounded_ids(table.con, name, target)


def refuse_export_in_parts(source: str, match: Match) -> None:
    if match.format:
        raise CrowdcastError(
            f"{source} is a {match.format.platform} export, which cannot be read in parts. "
            "Give the platform's own file, or rename its columns to ours."
        )


def places(given: Given) -> list[str]:
    if not given or isinstance(given, Mapping):
        return []
    listed = given if isinstance(given, list) else [given]
    return list(dict.fromkeys(map(str, listed)))


def nothing_at(name: str, place: str) -> CrowdcastError:
    return CrowdcastError(
        f"Found no {name} at {place}: no data file or relation matches it. "
        f"Relative paths start at {Path.cwd()}."
    )


def _relation(con: duckdb.DuckDBPyConnection, name: str, place: str) -> Table:
    if table := open_relation(con, place):
        return table
    if "://" in place:  # not shown, as it may hold a key
        raise CrowdcastError(
            f"The {name} are given as a URL, and a build never uses the network. Download the file "
            "and give its path. For Label Studio, run `crowdcast pull label-studio`."
        )
    raise nothing_at(name, place)


def _tables(
    con: duckdb.DuckDBPyConnection, source: Path, paths: list[Path], known: set[str], scratch: Path
) -> Iterator[Table]:
    if paths != [source] and paths[0].suffix == ".parquet":
        yield open_parquet(con, str(source), paths)
    elif paths != [source]:
        yield open_records(con, File(str(source), gather(paths, scratch / "records"), ".jsonl"))
    else:
        for file in unpack(source, scratch):
            yield from open_file(con, file, known, scratch)


@contextmanager
def naming_failures(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise CrowdcastError(
            f"{name} changes its encoding part of the way. Save it as UTF-8."
        ) from error
    except (OSError, EOFError, csv.Error, zipfile.BadZipFile, zlib.error, duckdb.Error) as error:
        raise CrowdcastError(
            f"{name} cannot be read: {str(error).splitlines()[0][:400]}"
        ) from error


def _load_table(name: str, table: Table, target: str, options: ReadOptions) -> Loaded:
    match = match_columns(name, table, options.columns)
    # Platforms write UTC wherever they name no zone.
    clock = Clock(options.timezone, None)
    if match.format:
        clock = Clock("UTC", match.format.date_order, is_platforms=True)
    # Where the comma is the decimal mark, it cannot also be the separator.
    has_points = table.separator in (None, ",") or (match.format and table.separator != ";")
    notation = Notation("." if has_points else None, MILLISECONDS.get(match.duration_unit or ""))
    table.con.execute(f"set session timezone = {literal(clock.timezone)}")
    insert_rows(name, table, match, target, notation.unit_ms)
    return Loaded(table, match, clock, notation)


def _second_pass(
    con: duckdb.DuckDBPyConnection,
    name: str,
    target: str,
    loaded: dict[str, Loaded],
    options: ReadOptions,
) -> None:
    parsed = [column for column in INPUTS[name] if column.is_parsed]
    if not parsed:
        return
    counts = one_row(
        con, f"select {', '.join(f'count({each.name}_unread)' for each in parsed)} from {target}"
    )
    unread = {column for column, count in zip(parsed, counts, strict=True) if count}
    if times := [column for column in parsed if column in unread and column.kind is Kind.TIME]:
        read_times(
            con, target, times, {source: each.clock for source, each in loaded.items()}, options
        )
    numbers = [column for column in parsed if column.kind not in (Kind.TIME, Kind.YES_NO)]
    if unread.intersection(numbers):
        read_numbers(
            con,
            target,
            numbers,
            {source: each.notation for source, each in loaded.items()},
            options,
        )
