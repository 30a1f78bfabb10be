"""Load one input into a table. Every row is kept; what could not be read stands beside it.

A first pass types the values that DuckDB reads as they are. Only the rest, if any, get a second.
"""

import csv
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import reconciling
from crowdcast.inputs.files import by_dataset, find_files, unchanged, unpack
from crowdcast.inputs.first_pass import create_table, insert_rows
from crowdcast.inputs.matching import Match, check_mapping, known_names, match_columns
from crowdcast.inputs.numbers import MILLISECONDS, Notation, read_numbers
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import EXPORT_INPUTS, INPUTS, Kind
from crowdcast.inputs.sources import open_file, open_parquet, open_relation
from crowdcast.inputs.table import Table
from crowdcast.inputs.times import Clock, read_times
from crowdcast.inputs.verdict import refuse_unreadable
from crowdcast.sql import literal, one_row


@dataclass(frozen=True)
class Loaded:
    table: Table
    match: Match
    clock: Clock
    notation: Notation


def load_input(
    con: duckdb.DuckDBPyConnection,
    name: str,
    given: str | list[str] | None,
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

    for place in places(given):
        sources = by_dataset(find_files(place))
        if not sources:
            with naming_failures(place):
                load([_relation(con, name, place)])
        for source, paths in sources.items():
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
    _reconcile(con, name, target, list(matches.values()))
    return list(loaded.values())


def load_part(name: str, table: Table, target: str, options: ReadOptions) -> None:
    """Some of an input's rows. Whether too many are unreadable is left to be judged on all."""
    create_table(table.con, name, target)
    loaded = _load_table(name, table, target, options)
    refuse_export_in_parts(table.name, loaded.match)
    _second_pass(table.con, name, target, {table.name: loaded}, options)
    _reconcile(table.con, name, target, [loaded.match])


def refuse_export_in_parts(source: str, match: Match) -> None:
    if match.format:
        raise CrowdcastError(
            f"{source} is a {match.format.platform} export, which cannot be read in parts. "
            "Give the platform's own file, or rename its columns to ours."
        )


def places(given: str | list[str] | None) -> list[str]:
    listed = given if isinstance(given, list) else [given] if given else []
    return list(dict.fromkeys(map(str, listed)))


def nothing_at(name: str, place: str) -> CrowdcastError:
    return CrowdcastError(
        f"Found no {name} at {place}: no data file or relation matches it. "
        f"Relative paths start at {Path.cwd()}."
    )


def _relation(con: duckdb.DuckDBPyConnection, name: str, place: str) -> Table:
    if table := open_relation(con, place):
        return table
    raise nothing_at(name, place)


def _tables(
    con: duckdb.DuckDBPyConnection, source: Path, paths: list[Path], known: set[str], scratch: Path
) -> Iterator[Table]:
    if paths != [source]:
        yield open_parquet(con, str(source), paths)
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
    clock = Clock("UTC", match.format.date_order) if match.format else Clock(options.timezone, None)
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


def _reconcile(
    con: duckdb.DuckDBPyConnection, name: str, target: str, matches: list[Match]
) -> None:
    if name not in EXPORT_INPUTS:
        return
    present = {ours for match in matches for ours in match.fields}
    platforms = {match.format.platform for match in matches if match.format}
    reconciling.refuse_rounded_ids(con, target)
    if "started_at" in present:
        reconciling.derive_durations(con, target)
    if "page_id" in present:
        reconciling.share_out_pages(con, target)
    if platforms:
        reconciling.number_anonymous_contributors(con, target)
        reconciling.name_jobs_after_files(con, target)
    if len(platforms) > 1:
        reconciling.separate_platforms(con, target)
