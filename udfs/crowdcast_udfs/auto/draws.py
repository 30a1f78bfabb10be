"""The random numbers behind every path. They are fixed, so equal inputs give equal forecasts.

Each row holds evenly spaced quantiles in a random order, which halves the sampling error.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Singles

N_PATHS = 256
N_ROWS = 1021  # a prime, so that rows chosen by day and person seldom coincide

_SHARES = (np.arange(N_PATHS) + 0.5) / N_PATHS
_SCORES = np.array([NormalDist().inv_cdf(share) for share in _SHARES])


class Draws(NamedTuple):
    uniform: Singles  # rows x paths
    normal: Singles


def as_normal(values: Floats) -> Singles:
    """The normal scores in each row's order."""
    return _SCORES[values.argsort().argsort()].astype(np.float32)


def _draws() -> Draws:
    first, second = np.random.default_rng(0).random((2, N_ROWS, N_PATHS))
    return Draws(_SHARES[first.argsort()].astype(np.float32), as_normal(second))


DRAWS = _draws()

# How unevenly work falls on the hours of a long step: the share of hours with any, and the
# deviation of their logs.
BUSY_SHARES = np.array([1, 1, 1, 1, 0.9, 0.7, 0.5, 0.3, 0.15, 0.06])
UNEVENNESS = np.array([0, 0.1, 0.2, 0.4, 0.7, 0.8, 0.9, 0.9, 0.9, 0.9])
BURSTS = (
    np.where(BUSY_SHARES[:, None, None] > DRAWS.uniform[:173].T, 1, 1e-6)
    * np.exp(UNEVENNESS[:, None, None] * DRAWS.normal[:173].T)
).astype(np.float32, order="C")
