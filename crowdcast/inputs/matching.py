"""Decide which of a table's columns is which of ours."""

import json
import re
from dataclasses import dataclass, field

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.formats import SIGNATURE_NAMES, recognise
from crowdcast.inputs.formats.common import Format, job_from_file_name
from crowdcast.inputs.numbers import MILLISECONDS, UNIT
from crowdcast.inputs.schema import DURATION, EXPORT_INPUTS, INPUTS, Column, Kind
from crowdcast.inputs.table import Field, Table, listed, plain

_DURATION_NAMES = "timeontask|duration|worktime|timespent|timetaken|elapsed|elapsedtime|leadtime"
_DURATION_KEYS = {
    DURATION: "ms",
    "time_on_task_seconds": "s",
    "time_on_task_minutes": "min",
    "time_on_task_hours": "h",
}
_OF_TASKS_TOO = ("text_content", "review_status", "reviewed_at")
# A mapped label also replaces what the format took for the answers.
_SAME_AS = {"label": "answers", "gold_label": "gold_answers"}


@dataclass
class Match:
    format: Format | None
    fields: dict[str, Field] = field(default_factory=dict)  # by our column name
    duration_unit: str | None = None


def check_mapping(mapping: dict[str, str]) -> None:
    ours = {column.name for columns in INPUTS.values() for column in columns if column.public}
    for key in mapping:
        prefix, _, name = key.rpartition(".")
        if name not in ours | set(_DURATION_KEYS) or prefix not in ("", *INPUTS):
            raise CrowdcastError(
                f"The column mapping names `{key}`, which is not one of ours: "
                f"{', '.join(sorted(ours | set(_DURATION_KEYS)))}. Ours goes on the left."
            )


def known_names(name: str, mapping: dict[str, str]) -> set[str]:
    names = [
        each for column in INPUTS[name] if column.public for each in (column.name, *column.aliases)
    ]
    return {plain(str(each)) for each in (*names, *mapping.values())} | SIGNATURE_NAMES


def match_columns(name: str, table: Table, mapping: dict[str, str]) -> Match:
    """The user's mapping wins, then our own names if the required ones are there, then a format."""

    def mapped(key: str) -> str | None:
        theirs = mapping.get(f"{name}.{key}", mapping.get(key))
        return None if theirs is None else str(theirs)

    def is_meant_for_it(column: Column) -> bool:
        """Mapping the log's `contributor_id` does not oblige a calendar to have one."""
        is_in_log = column.name in {each.name for each in INPUTS["tasks"]}
        is_shared = name in ("jobs", "calendar", "plans") or (
            name == "labels" and column.name in _OF_TASKS_TOO
        )
        may_lack_it = (is_shared and is_in_log and not column.required) or (name, column.name) == (
            "gold",
            "question",
        )
        return f"{name}.{column.name}" in mapping or not may_lack_it

    columns = [column for column in INPUTS[name] if column.public]
    is_ours = all(table.find(column.name, *column.aliases) for column in columns if column.required)
    match = Match(None if is_ours or name not in EXPORT_INPUTS else recognise(table))
    if match.format:
        match.fields = {
            ours: Field(ours, sql) for ours, sql in match.format.fields(table).items() if sql
        }
        wanted = {column.name for column in INPUTS[name]}
        match.fields = {ours: each for ours, each in match.fields.items() if ours in wanted}
        match.duration_unit = match.format.duration_unit
        if name == "labels" and "label" in table.notices:
            match.fields.setdefault("label", Field("label", "null::varchar"))

    for column in columns:
        theirs = mapped(column.name)
        own_names = () if match.format else (column.name, *column.aliases)
        if found := table.find(*filter(None, [theirs]), *own_names):
            match.fields[column.name] = found
            match.fields.pop(_SAME_AS.get(column.name, ""), None)
            table.notices.pop(column.name, None)
        elif theirs and column.name not in match.fields and is_meant_for_it(column):
            raise CrowdcastError(_missing_message(column, theirs, table, None))
        elif column.name == "job_id" and name in EXPORT_INPUTS and not match.format:
            match.fields["job_id"] = Field("its name", job_from_file_name(table))
            table.notices["job_id"] = (
                f"{table.name} has no `job_id`, so it is one job, named after it. If a column names "
                "the jobs, map it with --column job_id=NAME."
            )
        elif column.required and not {column.name, f"file_{column.name}"} & set(match.fields):
            raise CrowdcastError(_missing_message(column, column.name, table, match.format))
    if any(column.kind is Kind.DURATION for column in columns):
        _match_duration(
            match,
            table,
            {unit: theirs for key, unit in _DURATION_KEYS.items() if (theirs := mapped(key))},
        )
    return match


def _match_duration(match: Match, table: Table, mapped: dict[str, str]) -> None:
    """The unit comes from the column's name or from the mapping, and never from its values."""
    for unit, theirs in mapped.items():
        if found := table.find(theirs):
            own_unit = _unit_in_name(found.name) if unit == "ms" else None
            match.fields[DURATION], match.duration_unit = found, own_unit or unit
            return
        if DURATION not in match.fields:
            raise CrowdcastError(
                f"Column `{theirs}` not found in {table.name}; it has {listed(table.fields)}."
            )
    if match.format or DURATION in match.fields:
        match.duration_unit = match.duration_unit or "ms"
        return
    for found in table.fields:
        if named := re.fullmatch(f"(?:{_DURATION_NAMES})(?:in)?({UNIT})?", plain(found.name)):
            if named[1] or DURATION not in match.fields:
                match.fields[DURATION], match.duration_unit = found, named[1]
            if named[1]:
                return


def _unit_in_name(name: str) -> str | None:
    last_word = re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name.strip(" )]"))[-1].lower()
    return last_word if last_word in MILLISECONDS else None


def _missing_message(column: Column, wanted: str, table: Table, platform: Format | None) -> str:
    if platform and column.kind is Kind.TIME and not platform.time_column:
        return (
            f"{table.name} is from {platform.platform}, which exports no times, so nothing can be "
            "forecast from it. Give it as --labels (the var crowdcast_labels) to judge its answers."
        )
    if platform and column.kind is Kind.TIME:
        return (
            f"{table.name} is a {platform.platform} export with no times, and a forecast needs "
            f"`submitted_at`. Export it again with {platform.time_column}."
        )
    setting = json.dumps({column.name: "YOUR COLUMN"})
    return (
        f"Column `{wanted}` not found in {table.name}; it has {listed(table.fields)}. Map it with "
        f"--column {column.name}='YOUR COLUMN', or the var crowdcast_columns: {setting}."
    )
