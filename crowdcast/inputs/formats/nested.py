"""Pieces for exports whose records hold lists of tasks, and whose answers are JSON."""

from dataclasses import replace

from crowdcast.inputs.formats.common import FieldMap, column
from crowdcast.inputs.table import Field, Table
from crowdcast.sql import literal


def parsed(table: Table, *names: str) -> str:
    """A missing column is JSON's null: on SQL's, DuckDB forgets that a path gives a list."""
    return f"try_cast({column(table, *names) or literal('null')} as json)"


def each_of(records: str) -> str:
    """A row for each of a list's records. A malformed row has none, and must not vanish."""
    return f"unnest(if(row_fault is null, {records}, [null]))"


def at(record: str, path: str) -> str:
    return f"({record} ->> {literal('$.' + path)})"


def as_table(table: Table, record: str, *keys: str) -> Table:
    """A record's keys as columns, for the field map of the same platform's flat export."""
    return replace(table, fields=[Field(key, at(record, key)) for key in keys])


def by_question(parts: str) -> str:
    """A JSON object of each question's values, from a list of structs of `question` and `value`."""
    asked = f"list_sort(list_distinct(list_transform({parts}, lambda part: part.question)))"
    own = f"list_filter({parts}, lambda part: part.question = asked)"
    entry = f"(asked, list_transform({own}, lambda part: part.value))"
    return f"to_json(map_from_entries(list_transform({asked}, lambda asked: {entry})))"


def answer_fields(answers: str) -> FieldMap:
    """From a JSON object of questions. The label is the answer itself where there is just one."""
    values = f"json_extract({answers}, '$.*')"
    only = f"""if(
        json_array_length({values}[1]) = 1 and json_type({values}[1], '$[0]') = 'VARCHAR',
        {values}[1] ->> '$[0]', {values}[1] ->> '$'
    )"""
    return {
        "label": f"case len({values}) when 0 then null when 1 then {only} else {answers}::varchar end",
        "answers": f"{answers}::varchar",
    }
