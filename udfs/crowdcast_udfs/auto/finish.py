"""Time to finish: ln(hours left + 1/4) is logistic, with a location and a scale that are linear.

The location corrects the straight-line pace by how far the job is, whether it has slowed, how
steadily it is worked on, and how long earlier jobs of its type took from the same point.
"""

from collections.abc import Mapping

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.fitted import Coefficients

# The columns that the macro `finish_states` supplies.
STATE_FIELDS = (
    "tasks_done",
    "tasks_left",
    "elapsed_hours",
    "active_hours",
    "recent_tasks",
    "recent_hours",
    "earlier_weight",
    "earlier_log_hours",
    "earlier_log_size",
)


def log_hours(hours: Floats) -> Floats:
    return np.log(hours + 0.25)


def design(state: Mapping[str, Floats]) -> tuple[Floats, Floats, Floats]:
    """The straight-line guess, and the features of the location and of the scale."""
    done, left, elapsed = state["tasks_done"], state["tasks_left"], state["elapsed_hours"]
    log_size, ones = np.log(done + left), np.ones(len(done))
    straight = log_hours(elapsed * left / np.maximum(done, 1))
    recent = log_hours(state["recent_hours"] * left / np.maximum(state["recent_tasks"], 1))
    progress = done / (done + left)
    trust = state["earlier_weight"] / (state["earlier_weight"] + 0.5)
    earlier = np.nan_to_num(state["earlier_log_hours"])
    larger = trust * np.nan_to_num(log_size - state["earlier_log_size"])

    active_share = np.minimum(state["active_hours"] / (elapsed + 1), 1)
    # Days of work at an unchanged pace are the one thing that makes the straight line right.
    steadiness = active_share**0.5 * elapsed / (elapsed + 48) * np.exp(-3 * abs(recent - straight))

    running = [
        ones,
        straight,
        log_hours(elapsed),
        progress,
        recent - straight,
        active_share,
        trust,
        trust * (earlier - straight),
        larger,
    ]
    planned = [ones, (1 - trust) * (log_size - 7), trust, trust * (earlier - 3), larger]
    # A job's first minutes, or its first few tasks, say nothing yet of its pace.
    pace_known = elapsed / (elapsed + 0.05) * done / (done + 2)
    location = [pace_known * (1 - steadiness) * column for column in running]
    location += [(1 - pace_known) * column for column in planned]
    scale = [ones, 1 - pace_known, trust, (1 - pace_known) * trust, progress, steadiness]
    return pace_known * straight, np.column_stack(location), np.column_stack(scale)


def predict(fitted: Coefficients, state: Mapping[str, Floats]) -> tuple[Floats, Floats]:
    straight, location, scale = design(state)
    # Summed by row, as a matrix product's rounding would depend on the batch.
    return (
        straight + (location * fitted["location"]).sum(axis=1),
        np.exp((scale * fitted["scale"]).sum(axis=1)),
    )
