"""The array types that every module here passes around."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.int64]


class Ragged(NamedTuple):
    """Many arrays end to end, so that numpy can work on all of them in one call."""

    values: Floats
    lengths: Integers

    @staticmethod
    def joined(arrays: Sequence[Floats]) -> Floats:
        return np.concatenate([np.empty(0), *arrays])

    @classmethod
    def of(cls, arrays: Sequence[Floats]) -> "Ragged":
        return cls(cls.joined(arrays), np.array([len(each) for each in arrays], int))

    def reduce(self, operation: np.ufunc, values: NDArray[Any] | None = None) -> Floats:
        """For each array, over its part of `values` or else of its own. An empty one gives NaN."""
        has_any = self.lengths > 0
        starts = (np.cumsum(self.lengths) - self.lengths)[has_any]
        found = np.full(len(self.lengths), np.nan)
        found[has_any] = operation.reduceat(self.values if values is None else values, starts)
        return found
