"""How kernels are compiled: once per install, and without the GIL so that threads help."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])

_FOR_KERNELS_ONLY = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """The cache goes beside the source or, in a read-only install, in the user's cache folder."""
    # numba watches only the kernel's own file, but names its cache after the function.
    function.__qualname__ += _fingerprint(function.__module__.split(".")[1])
    compiled = njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # with nowhere to write, each process compiles for itself
        compiled.enable_caching()
    return cast(Function, compiled)


@cache
def _fingerprint(package: str) -> str:
    sources = sorted((Path(__file__).parents[1] / package).rglob("*.py"))
    return f"_{zlib.crc32(b''.join(source.read_bytes() for source in sources)):x}"


def helper(function: Function) -> Function:
    """For code that only kernels call: it is cached with them and needs no Python entry point."""
    return cast(Function, njit(**_FOR_KERNELS_ONLY)(function))


def inlined(function: Function) -> Function:
    """For a helper that takes a function: numba can cache its caller only if it is inlined."""
    return cast(Function, njit(inline="always", error_model="numpy")(function))


def borrowing(function: Function) -> Function:
    """For a helper that makes no array. It counts no references, which for a tuple of arrays is most of its time."""
    return cast(Function, njit(_nrt=False, **_FOR_KERNELS_ONLY)(function))
