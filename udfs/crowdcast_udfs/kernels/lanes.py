"""A numba value that holds eight doubles and computes on all of them at once.

A time-series recursion cannot be vectorised along time, but it can across parameter sets. With
`Lanes` a kernel reads like scalar code and tries eight sets for the price of one. LLVM maps the
type to whichever vector unit the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import borrowing, helper

WIDTH = 8
Lanes: TypeAlias = Any  # exists only inside compiled code

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INT32 = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(ir.Undefined), value, _INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT32, WIDTH)(None))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(table.data, _VECTOR.as_pointer()), [arguments[1]])


@intrinsic
def spread(typing_context: Any, value: Any) -> Any:
    """`spread(value)`: the same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _as_vector(builder, arguments[0])

    return _LANES(types.float64), generate


@intrinsic
def load(typing_context: Any, table: Any, row: Any) -> Any:
    """`load(table, row)`: one row of a `lane_table`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=8)

    return _LANES(types.float64[:, ::1], types.intp), generate


@intrinsic
def store(typing_context: Any, table: Any, row: Any, value: Any) -> Any:
    """`store(table, row, lanes)`: overwrite one row of a `lane_table`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=8)

    return types.void(types.float64[:, ::1], types.intp, _LANES), generate


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    operands = [(_LANES, _LANES), (_LANES, types.float64), (types.float64, _LANES)]

    def result_type(left: Any, right: Any) -> Any:
        return _LANES if (left, right) in operands else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = (_as_vector(builder, argument) for argument in arguments)
        return getattr(builder, instruction)(left, right, flags=["contract"])

    type_callable(operation)(lambda context: result_type)
    for pair in operands:
        lower_builtin(operation, *pair)(generate)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _instruction)
    _define(getattr(operator, f"i{_name}"), _instruction)


@helper
def lane_table(rows: int) -> Floats:
    """Zeros, with each row on a cache line of its own."""
    memory = np.zeros((rows + 1) * WIDTH)
    start = -(np.int64(memory.ctypes.data) // 8) % WIDTH
    return memory[start : start + rows * WIDTH].reshape((rows, WIDTH))


@borrowing
def clear(table: Floats) -> None:
    for row in range(len(table)):
        store(table, row, spread(0.0))
