"""Training examples, each tagged with its source so that a source can be left out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats


@dataclass(frozen=True)
class Examples:
    source: NDArray[np.str_]
    weight: Floats
    columns: dict[str, NDArray[np.generic]]

    def shares(self, left_out: Iterable[str], fixed: Mapping[str, float]) -> Floats:
        """Weights that sum to one. The sources in `fixed` get those shares. Each other counts by
        the root of its size, so that none decides."""
        _, index = np.unique(self.source, return_inverse=True)
        shares = self.weight / np.sqrt(np.bincount(index, self.weight))[index]
        shares[np.isin(self.source, [*left_out, *fixed])] = 0
        shares *= (1 - sum(fixed.values())) / shares.sum()
        for source, share in fixed.items():
            own = self.weight * (self.source == source)
            shares += share * own / own.sum()
        return np.asarray(shares)
