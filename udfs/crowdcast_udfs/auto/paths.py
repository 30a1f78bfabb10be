"""Sample paths of a job's work, and the two ways to read them: by a time, and to the finish.

A path is effort: tasks at the pace of a job that never runs dry. Near the end, fewer tasks are
open to each person and some are held by stragglers, so the work left takes `stretch` times its
own size in effort.
"""

from typing import Any, NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers, Singles
from crowdcast_udfs.auto.timeline import FUTURE_HOURS
from crowdcast_udfs.kernels.compiler import helper, kernel

LONGEST_UNEVEN_STEP = 200  # hours; in a longer one, a path keeps to the clock


class Paths(NamedTuple):
    """Times are in hours since the start of the cutoff's hour."""

    amounts: Singles  # steps x paths
    stretch: Floats
    tail: Floats  # the last share of the work left, in which the pace falls
    edges: Floats
    clock: Floats  # by hour: how a long step's effort is shared out
    bursts: Singles  # paths x a cycle of hours: each path's own departures from the clock
    rounding: Singles  # by path, from 0 to 1: tasks are whole
    tasks_left: float  # infinite without a target


def share_done(effort: Any, stretch: Any, tail: Any) -> Any:
    """Of the work left, after this much effort in the same unit, up to `stretch`."""
    past_onset = effort - (1 - tail)
    in_tail = (past_onset + abs(past_onset)) / 2  # max(x, 0), in a form that numba and JAX share
    length = stretch - (1 - tail)
    return effort - in_tail + tail * (1 - (1 - in_tail / length) ** (length / tail))


_share_done = helper(share_done)


@helper
def _is_clocked(start: float, end: float) -> bool:
    return end - start > 1 and end <= FUTURE_HOURS


@helper
def _passed(clock: Floats, bursts: Singles, start: float, end: float, out: Floats) -> None:
    """One path's running weight through the hours of a step, from 0."""
    first, n_hours = int(start), int(end - start)
    turn, is_uneven, total = first % len(bursts), n_hours <= LONGEST_UNEVEN_STEP, 0.0
    out[0] = 0
    for hour in range(n_hours):
        total += clock[first + hour] * (bursts[turn] if is_uneven else 1.0) + 1e-300
        out[hour + 1] = total
        turn = turn + 1 if turn + 1 < len(bursts) else 0


@kernel
def effort_by(paths: Paths, times: Floats) -> Floats:
    """Paths x times. It is quickest if the times are in order."""
    amounts, _, _, edges, clock, bursts, _, _ = paths
    n_paths = amounts.shape[1]
    out, passed = np.zeros((n_paths, len(times))), np.empty(FUTURE_HOURS + 1)
    steps = np.zeros(len(times), np.int64)
    for row in range(len(times)):
        while steps[row] < len(amounts) - 1 and times[row] >= edges[steps[row] + 1]:
            steps[row] += 1
    last_step = steps.max()
    before = np.empty((last_step + 1, n_paths))
    before[0] = 0
    for step in range(last_step):
        for path in range(n_paths):
            before[step + 1, path] = before[step, path] + amounts[step, path]
    first = 0
    while first < len(times):
        step, last = steps[first], first + 1
        while last < len(times) and steps[last] == step:
            last += 1
        start, end = edges[step], edges[step + 1]
        is_weighed = False
        for path in range(n_paths):
            # In a long step, all paths share the weights.
            is_weighed &= end - start > LONGEST_UNEVEN_STEP
            for row in range(first, last):
                elapsed = min(times[row], end) - start
                out[path, row] = before[step, path]
                if elapsed > 0:
                    share = elapsed / (end - start)
                    if share < 1 and _is_clocked(start, end):
                        if not is_weighed:
                            _passed(clock, bursts[path], start, end, passed)
                            is_weighed = True
                        hour = int(elapsed)
                        share = (
                            passed[hour] + elapsed % 1 * (passed[hour + 1] - passed[hour])
                        ) / passed[int(end - start)]
                    out[path, row] += share * amounts[step, path]
        first = last
    return out


@kernel
def tasks_from(efforts: Floats, paths: Paths) -> Floats:
    """Whole tasks, over times x paths. The last task waits for the whole stretch."""
    _, stretches, tails, _, _, _, rounding, left = paths
    out = np.empty((efforts.shape[1], len(efforts)))
    for row in range(len(out)):
        for path in range(len(efforts)):
            out[row, path] = min(np.floor(efforts[path, row] + rounding[path]), left - 1)
    for path in range(len(efforts) if left < np.inf else 0):
        stretch, tail, effort, total = stretches[path], tails[path], -1.0, 0.0
        for row in range(len(out)):
            if efforts[path, row] != effort:
                effort, total = efforts[path, row], out[row, path]
                if effort >= stretch * left:
                    total = left
                elif stretch > 1 and effort > (1 - tail) * left:
                    tasks = left * _share_done(effort / left, stretch, tail)
                    total = min(np.floor(tasks + rounding[path]), left - 1)
            out[row, path] = total
    return out


def totals_by(paths: Paths, times: Floats) -> Floats:
    return tasks_from(effort_by(paths, times), paths)


@kernel
def finish_times(paths: Paths) -> Floats:
    """When each path's total reaches the work left. The last edge, ten years on, stands for never."""
    amounts, stretches, _, edges, clock, bursts, _, left = paths
    steps, shares = np.zeros(len(stretches), np.int64), np.ones(len(stretches))
    for path in range(len(steps)):
        needed, step = stretches[path] * left, 0
        while step < len(amounts) - 1 and amounts[step, path] < needed:
            needed -= amounts[step, path]
            step += 1
        steps[path] = step
        if needed <= amounts[step, path]:
            shares[path] = needed / amounts[step, path] if needed > 0 else 0.0
    return times_within(edges, clock, bursts, steps, shares)


@kernel
def times_within(
    edges: Floats, clock: Floats, bursts: Singles, steps: Integers, shares: Floats
) -> Floats:
    """When each path has done that share of that step's effort."""
    out, passed = np.zeros(len(steps)), np.empty(FUTURE_HOURS + 1)
    for step in range(steps.min(), steps.max() + 1):
        start, end = edges[step], edges[step + 1]
        is_weighed = False
        for path in range(len(out)):
            if steps[path] != step:
                continue
            out[path] = start + shares[path] * (end - start)
            if _is_clocked(start, end):
                if not is_weighed:
                    _passed(clock, bursts[path], start, end, passed)
                    is_weighed = end - start > LONGEST_UNEVEN_STEP
                low, high = 0, int(end - start)
                wanted = shares[path] * passed[high]
                while high - low > 1:
                    middle = (low + high) // 2
                    low, high = (middle, high) if passed[middle] < wanted else (low, middle)
                out[path] = (
                    start + low + (wanted - passed[low]) / max(passed[high] - passed[low], 1e-300)
                )
    return out
