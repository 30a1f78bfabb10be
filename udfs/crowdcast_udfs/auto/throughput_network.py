"""From features to forecasts: a linear model plus one small hidden layer.

Every output is relative to the job's own recent level, so a job far larger than any in training
is still forecast on its own scale. `xp` is numpy here and jax.numpy while fitting.
"""

from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.auto.throughput_features import Situation

QUANTILES = np.array([0.025, 0.1, 0.25, 0.75, 0.9, 0.975])
N_OUTPUTS = 3 + 3 * len(QUANTILES)
_TAILS = np.array([-2.0, -1.3, -0.7, 0.7, 1.3, 2.0])  # where untrained quantiles start


class Prediction(NamedTuple):
    """Arrays over hours ahead; the last two also over `QUANTILES`, in ln(1 + tasks)."""

    mean: Any
    busy_chance: Any
    busy_tasks: Any  # the typical count of an hour that has any
    hour_quantiles: Any
    total_quantiles: Any  # of the sum from the cutoff to that hour


def predict(xp: Any, weights: dict[str, Any], situation: Situation, stride: Any = 1) -> Prediction:
    """For one window. Each row stands for `stride` hours."""
    features, log_rate, log_busy_level, routine, routine_kept, tasks_left = situation
    seen = xp.clip(features, weights["lowest"], weights["highest"])
    x = (seen - weights["centre"]) / weights["spread"]
    hidden = xp.tanh(x @ weights["to_hidden"] + weights["hidden_bias"])
    outputs = x @ weights["linear"] + hidden @ weights["from_hidden"] + weights["bias"]
    gates, sizes, total_shifts = xp.split(outputs[:, 3:], 3, axis=1)

    def sigmoid(value: Any) -> Any:
        return 0.5 + 0.5 * xp.tanh(value / 2)

    rate = (1 - routine_kept) * xp.exp(outputs[:, 0] + log_rate) + routine_kept * routine
    # The running total bends smoothly under the work left.
    unlimited = xp.cumsum(stride * rate)
    total = unlimited * xp.exp(-xp.logaddexp(0.0, 4 * xp.log(unlimited / tasks_left)) / 4)
    most = xp.log1p(tasks_left)
    return Prediction(
        mean=xp.maximum(xp.diff(total, prepend=0.0), 0.0) / stride,
        busy_chance=sigmoid(2 * outputs[:, 1]),
        busy_tasks=xp.expm1(xp.minimum(xp.maximum(log_busy_level + outputs[:, 2], 0.3), most)),
        hour_quantiles=sigmoid(3 * gates + _TAILS)
        * xp.minimum(log_busy_level + sizes + 0.3 * _TAILS, most),
        total_quantiles=xp.minimum(xp.log1p(total)[:, None] + total_shifts + 0.4 * _TAILS, most),
    )
