"""From features to sample paths. `xp` is numpy here, and jax.numpy while fitting.

The network is a linear model plus one small hidden layer. For each step it gives the chance of any
work, the size of it, and how much each depends on what a path shares with its other steps.
Sizes are relative to the job's own pace, so a job larger than any in training keeps its scale.
"""

from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.auto.crowd.features import STEP_FEATURES
from crowdcast_udfs.auto.draws import N_PATHS, as_normal
from crowdcast_udfs.auto.timeline import HOURLY_STEPS, N_STEPS, timeline

STEP_OUTPUTS = (
    "gate",
    "gate_lasting",
    "gate_spell",
    "size",
    "size_lasting",
    "size_spell",
    "size_own",
)
END_OUTPUTS = ("stretch", "stretch_spread", "stretch_lasting", "tail", "tail_stretch")
REACHES = ("next_hours", "next_day", "is_long")  # over which a job's features may count differently
_REACH_COLUMNS = np.array([STEP_FEATURES.index(name) for name in REACHES])
LONGEST_STRETCH = 8.0  # as a log


class Noise(NamedTuple):
    """Standard normal, over steps x paths; the last two over paths."""

    lasting: Any  # changes slowly with the log of the time ahead
    gate_spell: Any  # lasts a few steps
    gate_own: Any
    size_spell: Any
    size_own: Any
    stretch: Any
    tail: Any


def _noise() -> Noise:
    rng = np.random.default_rng(1)
    edges = timeline("", 0.0, 0.0).edges
    log_time = np.log((edges[:-1] + edges[1:]) / 2 + 4)
    turns = np.cumsum(np.where(np.arange(N_STEPS) < HOURLY_STEPS, 1 / 5, 1 / 1.5))

    def process(position: Any) -> Any:
        covariance = np.exp(-np.abs(position[:, None] - position))
        return as_normal(np.linalg.cholesky(covariance) @ rng.standard_normal((N_STEPS, N_PATHS)))

    own = 50.0 * np.arange(N_STEPS)
    return Noise(
        *map(process, (log_time / 2.5, turns, own, turns, own)),
        *as_normal(rng.random((2, N_PATHS))),
    )


NOISE = _noise()


def _standardised(xp: Any, weights: dict[str, Any], kind: str, features: Any) -> Any:
    seen = xp.clip(features, weights[f"{kind}_lowest"], weights[f"{kind}_highest"])
    return (seen - weights[f"{kind}_centre"]) / weights[f"{kind}_spread"]


def outputs(
    xp: Any, weights: dict[str, Any], job_features: Any, step_features: Any
) -> tuple[Any, Any]:
    """Windows x steps x `STEP_OUTPUTS`, and windows x 1 x `END_OUTPUTS`."""
    # Each window is a matrix of its own, so that its rounding does not depend on the batch.
    job = _standardised(xp, weights, "job", job_features)[:, None, :]
    steps = _standardised(xp, weights, "step", step_features)
    context = job @ weights["job_to_hidden"] + weights["hidden_bias"]
    hidden = xp.tanh(context + steps @ weights["step_to_hidden"])
    by_step = hidden @ weights["hidden_to_step"] + steps @ weights["step_linear"]
    by_step += job @ weights["job_linear"] + weights["step_bias"]
    by_reach = (job @ weights["job_by_reach"]).reshape(len(job), len(REACHES), len(STEP_OUTPUTS))
    by_step += step_features[..., _REACH_COLUMNS] @ by_reach
    return by_step, xp.tanh(context) @ weights["hidden_to_end"] + job @ weights[
        "end_linear"
    ] + weights["end_bias"]


def sample(
    xp: Any, by_step: Any, at_end: Any, log_base: Any, gate_base: Any, is_open: Any, noise: Noise
) -> tuple[Any, Any, Any]:
    """Effort over windows x steps x paths, then stretch and tail over windows x paths."""
    gate, gate_lasting, gate_spell, size, size_lasting, size_spell, size_own = (
        by_step[..., output, None] for output in range(len(STEP_OUTPUTS))
    )

    def spread(output: Any, most: float) -> Any:
        return most * (0.5 + 0.5 * xp.tanh(output))

    lasting, spell = spread(gate_lasting - 0.5, 4), spread(gate_spell - 0.5, 4)
    # A ramp and not a jump, so that fitting can feel it.
    steepness = 2 / xp.sqrt(1 + lasting**2 + spell**2)
    opening = (steepness * lasting) * noise.lasting + (steepness * spell) * noise.gate_spell
    opening += steepness * noise.gate_own
    opening += 2 * (gate + gate_base[..., None]) + 0.5
    opening = xp.minimum(xp.maximum(opening, 0), is_open[..., None])
    log_size = (
        spread(size_lasting - 0.5, 2) * noise.lasting
        + spread(size_spell - 0.5, 1.4) * noise.size_spell
    )
    log_size += spread(size_own - 0.5, 1.4) * noise.size_own + (
        xp.clip(size, -6, 6) + log_base[..., None]
    )

    location, width, tie, tail, tail_tie = (
        at_end[..., output] for output in range(len(END_OUTPUTS))
    )
    tie = 0.8 * xp.tanh(tie)
    score = tie * noise.lasting[..., HOURLY_STEPS // 2, :] + xp.sqrt(1 - tie**2) * noise.stretch
    stretch = 1 + xp.exp(xp.minimum(2 * location - 1 + spread(width, 3) * score, LONGEST_STRETCH))
    return (
        opening * xp.exp(log_size),
        stretch,
        0.51 + 0.49 * xp.tanh(tail + (tail_tie + 0.3) * score + 0.5 * noise.tail),
    )
