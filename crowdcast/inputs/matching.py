"""Decide which of a source's columns is which of ours."""

import json
import re

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.schema import INPUTS, Column
from crowdcast.inputs.sources import Source


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def check_mapping(mapping: dict[str, str]) -> None:
    ours = {column.name: name for name, columns in INPUTS.items() for column in columns}
    qualified = {f"{name}.{column.name}" for name, columns in INPUTS.items() for column in columns}
    for key in mapping:
        if key not in ours and key not in qualified:
            raise CrowdcastError(
                f"The column mapping names `{key}`, which is not one of ours: {', '.join(ours)}. "
                "Ours goes on the left, yours on the right."
            )


def match_columns(name: str, source: Source, mapping: dict[str, str]) -> dict[str, str]:
    """Our column name to the source's, for those that it has."""
    matched = {}
    for column in INPUTS[name]:
        mapped = mapping.get(f"{name}.{column.name}", mapping.get(column.name))
        wanted = [*([str(mapped)] if mapped else []), column.name, *column.aliases]
        if found := _find(wanted, source):
            matched[column.name] = found
        elif column.required or mapped:
            raise CrowdcastError(_missing_message(column, wanted[0], source))
    return matched


def _find(wanted: list[str], source: Source) -> str | None:
    for name in wanted:
        if name in source.column_types:
            return name
        for theirs in source.column_types:
            if _plain(theirs) == _plain(name):
                return theirs
    return None


def _missing_message(column: Column, wanted: str, source: Source) -> str:
    has = ", ".join(f"`{name}`" for name in source.column_types) or "no columns"
    setting = json.dumps({column.name: "YOUR COLUMN"})
    return (
        f"Column `{wanted}` not found in {source.name}; it has {has}. Map it with "
        f"--column {column.name}='YOUR COLUMN', or the var crowdcast_columns: {setting}."
    )
