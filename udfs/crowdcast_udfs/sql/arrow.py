"""Conversions between Arrow columns and numpy arrays."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.arrays import Floats, Ragged


def _offsets(lengths: Sequence[int]) -> list[int]:
    return [0, *np.cumsum(lengths, dtype=np.int64).tolist()]


def _spans(column: pa.Array) -> list[tuple[int, int]]:
    return list(pairwise(_offsets(pc.list_value_length(column).fill_null(0).to_numpy())))


def read_lists(column: pa.Array) -> list[Floats]:
    """One array a row. A null list is empty, and a null value is NaN."""
    values = read_numbers(pc.list_flatten(column))
    return [values[start:end] for start, end in _spans(column)]


def read_nested_lists(column: pa.Array) -> list[tuple[Floats, ...]]:
    lists = read_lists(pc.list_flatten(column))
    return [tuple(lists[start:end]) for start, end in _spans(column)]


def read_fields(column: pa.Array) -> dict[str, pa.Array]:
    """The fields of a struct column; where the struct is null, so is each field."""
    return dict(zip(column.type.names, column.flatten(), strict=True))


def read_numbers(column: pa.Array) -> Floats:
    return np.array(column.to_numpy(zero_copy_only=False), dtype=np.float64)


def read_list_structs(column: pa.Array) -> list[dict[str, Floats]]:
    """A struct of lists, as one mapping a row."""
    fields = {name: read_lists(values) for name, values in read_fields(column).items()}
    return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]


def read_tables(column: pa.Array) -> list[tuple[np.ndarray, ...]]:
    """A list of structs without nulls, as one array a field for each row."""
    fields = [np.array(values) for values in pc.list_flatten(column).flatten()]
    return [tuple(values[start:end] for values in fields) for start, end in _spans(column)]


def finite(values: Sequence[float | None] | Floats) -> pa.Array:
    """Doubles, with null for what is missing or has overflowed."""
    numbers = np.array(values, dtype=np.float64) + 0.0  # turns -0.0 into 0.0
    return pa.array(numbers, mask=~np.isfinite(numbers))


def joined(arrays: Sequence[Floats]) -> pa.Array:
    return pa.array(Ragged.joined(arrays) + 0.0)


def struct(fields: Mapping[str, pa.Array]) -> pa.Array:
    return pa.StructArray.from_arrays(list(fields.values()), list(fields))


def lists(lengths: Sequence[int], values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(pa.array(_offsets(lengths), pa.int32()), values)


def maps(names: Sequence[Sequence[str]], values: Sequence[Floats]) -> pa.Array:
    return pa.MapArray.from_arrays(
        pa.array(_offsets([len(row) for row in names]), pa.int32()),
        pa.array([name for row in names for name in row], pa.string()),
        finite(Ragged.joined(values)),
    )
