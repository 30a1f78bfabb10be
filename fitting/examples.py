"""Training examples, each tagged with its source so that a source can be left out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats

SIMULATED = "simulated"


@dataclass(frozen=True)
class Examples:
    source: NDArray[np.str_]
    weight: Floats
    columns: dict[str, NDArray[np.generic]]

    def shares(self, left_out: str | None, simulated_share: float = 0.0) -> Floats:
        """Weights that sum to one. A source counts by the root of its size, so none decides."""
        _, index = np.unique(self.source, return_inverse=True)
        tempered = self.weight / np.sqrt(np.bincount(index, self.weight))[index]
        tempered[self.source == left_out] = 0
        is_simulated = self.source == SIMULATED
        if is_simulated.any():
            wanted = tempered[~is_simulated].sum() * simulated_share / (1 - simulated_share)
            tempered[is_simulated] *= wanted / tempered[is_simulated].sum()
        return np.asarray(tempered / tempered.sum())
