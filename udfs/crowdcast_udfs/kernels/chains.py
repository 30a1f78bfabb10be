"""The forward-backward pass of a hidden Markov chain (Rabiner 1989)."""

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import kernel


@kernel
def smooth(
    starts: NDArray[np.int64], evidence: Floats, transitions: Floats
) -> tuple[Floats, Floats]:
    """P(state) at each step, and the expected number of each transition.

    Sequences begin at `starts`, as if after state 0. `evidence` is a likelihood for each state.
    """
    n_states = evidence.shape[1]
    chances = np.zeros(evidence.shape)
    ahead = np.zeros(
        evidence.shape
    )  # the likelihood of the evidence from a step on, up to a factor
    counts, later = np.zeros(transitions.shape), np.zeros(n_states)

    for sequence in range(len(starts) - 1):
        first, end = starts[sequence], starts[sequence + 1]
        for state in range(n_states):
            later[state] = 1.0
        for step in range(end - 1, first - 1, -1):
            total = 0.0
            for state in range(n_states):
                ahead[step, state] = evidence[step, state] * later[state]
                total += ahead[step, state]
            for state in range(n_states):
                ahead[step, state] /= total
            for before in range(n_states):
                later[before] = 0.0
                for state in range(n_states):
                    later[before] += transitions[before, state] * ahead[step, state]

        for step in range(first, end):
            for before in range(n_states):
                was = chances[step - 1, before] if step > first else 1.0 * (before == 0)
                if was > 1e-12:
                    total = 1e-300
                    for state in range(n_states):
                        total += transitions[before, state] * ahead[step, state]
                    for state in range(n_states):
                        joint = was * transitions[before, state] * ahead[step, state] / total
                        chances[step, state] += joint
                        counts[before, state] += joint
    return chances, counts
