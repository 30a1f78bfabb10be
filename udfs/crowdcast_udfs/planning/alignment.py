"""Line up the paths of different jobs, so that each joint path is one future for all of them.

Every job draws the same random numbers, and would otherwise be lucky exactly when the others are.
Reordering its paths leaves its own forecast as it is.
"""

import zlib

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.distribution import Distribution
from crowdcast_udfs.auto.draws import DRAWS, N_PATHS, as_normal
from crowdcast_udfs.planning.terms import Terms

_COMMON_LUCK = DRAWS.normal[-2]
_DAY_AND_WEEK, _WEIGHTS = np.array([25.0, 169.0]), np.array([1, 0.2])


def own_draws(job_id: str, subject: int) -> Floats:
    """Evenly spaced numbers from 0 to 1, in an order that the job's id decides."""
    rng = np.random.default_rng([zlib.crc32(job_id.encode()), subject])
    return (rng.permutation(N_PATHS) + 0.5) / N_PATHS


def joint_order(alone: Distribution, terms: Terms) -> Integers:
    """For each joint path, the number of the job's own: a Gaussian copula on its first day and week."""
    efforts = alone.efforts(_DAY_AND_WEEK)
    success = efforts / (efforts.mean(axis=0) + 1e-9) @ _WEIGHTS
    own_luck = as_normal(own_draws(terms.job_id, 0))
    luck = terms.correlation**0.5 * _COMMON_LUCK + (1 - terms.correlation) ** 0.5 * own_luck
    return np.asarray(success.argsort(kind="stable")[luck.argsort().argsort()])
