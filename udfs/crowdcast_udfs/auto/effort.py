"""Time a task: a Gaussian process over ln(seconds), on the jobs before this one.

Jobs resemble each other by type (recent ones more), language, tokens a task, entities and
readability. What each of these is worth is learnt from the user's own earlier jobs.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.fitted import Coefficients

# The lists that the model int_crowdcast__effort_evidence supplies. Each starts with the job to
# estimate and goes back in time. Types and languages are numbered; unknown values are NaN.
JOB_FIELDS = ("job_type", "language", "tokens", "entities", "readability", "timed", "seconds")
FEATURES = {"jobs": JOB_FIELDS}

# Prior deviations of effects that the public logs do not record, so that none could be fitted.
LANGUAGE_EFFECT = 0.15
ENTITY_SLOPE = 0.15  # per ln(1 + entities)
READABILITY_SLOPE = 0.004  # per point of reading ease
PRIOR_JOBS = 3.0  # how many earlier jobs it takes to outweigh the fitted noise level


class Estimate(NamedTuple):
    """The mean and the deviation of ln(seconds a task)."""

    at_launch: float
    at_launch_deviation: float
    remaining: float  # for the tasks still to do, given those done
    remaining_deviation: float


def predict(fitted: Coefficients, jobs: Mapping[str, Floats]) -> Estimate:
    def centred(values: Floats) -> Floats:
        """Relative to this job, or to the latest one that has a value."""
        known = values[np.isfinite(values)]
        return np.nan_to_num(values - known[0]) if len(known) else np.zeros(len(values))

    log_tokens = np.log(np.maximum(jobs["tokens"], 1))
    slopes = np.stack(
        [
            fitted["token_slope_deviation"] * centred(log_tokens),
            ENTITY_SLOPE * centred(np.log1p(jobs["entities"])),
            READABILITY_SLOPE * centred(jobs["readability"]),
        ]
    )
    same_type = jobs["job_type"][:, None] == jobs["job_type"]
    turn = np.tril(same_type).sum(axis=1)
    drift = fitted["drift"] ** 2 * np.exp(-np.abs(turn[:, None] - turn) / fitted["memory"])
    covariance = (
        fitted["platform_effect"] ** 2
        + same_type * (fitted["type_effect"] ** 2 + drift)
        + (jobs["language"][:, None] == jobs["language"]) * LANGUAGE_EFFECT**2
        + slopes.T @ slopes
        + np.eye(len(turn)) * fitted["job_effect"] ** 2
    )
    prior = np.log(fitted["seconds"]) + fitted["token_slope"] * (
        centred(log_tokens) + np.nan_to_num(log_tokens[0] - np.log(30))
    )
    noise = fitted["task_noise"] ** 2 / np.maximum(jobs["timed"], 1)
    surprise = np.log(jobs["seconds"]) - prior

    among_earlier = covariance[1:, 1:] + np.diag(noise[1:])
    weights, whitened = np.linalg.solve(
        among_earlier, np.column_stack([covariance[0, 1:], surprise[1:]])
    ).T
    mean = prior[0] + weights @ surprise[1:]
    variance = covariance[0, 0] - weights @ covariance[0, 1:]
    # Some types are far steadier than others: rescale by how well this one's jobs agreed.
    own_type = same_type[0, 1:]
    misfit = max((whitened * surprise[1:]) @ own_type, 0.0)
    variance *= (PRIOR_JOBS + misfit) / (PRIOR_JOBS + own_type.sum())

    if not jobs["timed"][0] > 0:
        return Estimate(mean, variance**0.5, mean, variance**0.5)
    shift = fitted["shift_within_job"] ** 2
    own_noise = fitted["first_tasks_noise"] ** 2 / jobs["timed"][0] + shift
    gap = np.log(jobs["seconds"][0]) - mean
    # A gap too large to be chance shows that this job is not like the earlier ones.
    doubt = max(variance, gap**2 - own_noise)
    gain = doubt / (doubt + own_noise)
    return Estimate(mean, variance**0.5, mean + gain * gap, (doubt * (1 - gain) + shift) ** 0.5)
