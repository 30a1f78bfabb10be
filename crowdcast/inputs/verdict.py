"""Refuse a file with too much that cannot be read: its results would be wrong, not just short."""

from collections.abc import Callable, Mapping
from typing import Any

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.matching import Match
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import DURATION, EXPORT_INPUTS, INPUTS

EXAMPLES = 5


def refuse_unreadable(
    query: Callable[[str, list[Any]], list[Any]],
    name: str,
    table: str,
    matches: Mapping[str, Match],
    options: ReadOptions,
) -> None:
    """`matches` has the sources that were read whole, in which a row's number is known."""
    parsed = [column.name for column in INPUTS[name] if column.is_parsed]
    problems = ", ".join(
        ["row_fault", *(f"'{each} is `' || {each}_unread || '`'" for each in parsed)]
    )
    is_unread = f"coalesce({problems}) is not null"
    required = [column.name for column in INPUTS[name] if column.required and column.is_parsed]
    has_values = " and ".join(
        [f"count({each}) + count({each}_unread) > 0" for each in required] or ["true"]
    )
    counts = query(
        f"""
        select source_name, min(rowid), count(*), count_if({is_unread}), {has_values}
        from {table} group by source_name order by source_name
        """,
        [],
    )

    for source, first_row, n_rows, n_unread, has_times in counts:
        # One bad row never stops a build, unless it is all there is.
        if (
            n_unread > max(n_rows * options.max_unreadable_percent / 100, 1)
            or n_unread == n_rows == 1
        ):
            examples = query(
                f"""
                select rowid, coalesce({problems}) from {table}
                where source_name = ? and {is_unread} order by rowid limit {EXAMPLES}
                """,
                [source],
            )
            place = "data row {}: " if source in matches else ""
            lines = [
                f"{n_unread:,} of the {n_rows:,} rows of {source} cannot be read, and the limit is "
                f"{options.max_unreadable_percent}% (the var crowdcast_max_unreadable_percent):",
                *(f"  {place.format(row - first_row + 1)}{problem}" for row, problem in examples),
                _remedy(matches.get(source)),
            ]
            raise CrowdcastError("\n".join(lines))
        if not has_times:
            raise CrowdcastError(
                f"No row of {source} has a time for `{required[0]}`, which is required."
            )


def _remedy(match: Match | None) -> str:
    if match and DURATION in match.fields and not match.duration_unit:
        theirs = match.fields[DURATION].name
        return (
            f"The column `{theirs}` does not name its unit. Give it with --column "
            f"time_on_task_seconds='{theirs}' (or _ms, _minutes, _hours), or rename the column if it "
            "is not the time on task."
        )
    return "Correct those values, or map the right column with --column."


def refuse_rounded_ids(con: duckdb.DuckDBPyConnection, name: str, table: str) -> None:
    """Different tasks would look like duplicates."""
    if name not in EXPORT_INPUTS:
        return
    rounded = con.execute(rf"""
        select source_name, task_id from {table}
        where contains(task_id, '+') and regexp_matches(task_id, '^\d([.,]\d+)?[eE]\+\d+$') limit 1
    """).fetchall()
    for source, task_id in rounded:
        raise CrowdcastError(
            f"A spreadsheet has rounded the task ids in {source} to numbers such as {task_id}. "
            "Use the original file, or import that column as text."
        )
