"""The scales on which a series' noise may be even."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats


class Transform(NamedTuple):
    name: str
    apply: Callable[[Floats], Floats]
    undo: Callable[[Floats], Floats]
    log_slope: Callable[[Floats], Floats]


LOG = Transform("log", np.log, np.exp, lambda y: -np.log(y))
ROOT = Transform(
    "square root",
    lambda y: np.sqrt(y.clip(min=0)),
    lambda z: z.clip(min=0) ** 2,
    lambda y: -np.log(4 * np.maximum(y, np.nanmin(y, where=y > 0, initial=1) / 4)) / 2,
)
PLAIN = Transform("", lambda y: y, lambda z: z, np.zeros_like)


def possible(lowest: float) -> list[Transform]:
    return [LOG, ROOT, PLAIN] if lowest > 0 else [ROOT, PLAIN] if lowest == 0 else [PLAIN]
