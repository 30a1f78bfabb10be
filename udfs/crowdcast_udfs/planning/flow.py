"""Run a pool's jobs to their ends, path by path. A job's own paths give its crew's luck; here people move."""

import numpy as np

from crowdcast_udfs.kernels.compiler import borrowing, kernel
from crowdcast_udfs.planning.arrays import NOWHERE, OPEN, OVER, UNTAKEN, WAITING, Flags, World
from crowdcast_udfs.planning.output import add_tasks, set_rates
from crowdcast_udfs.planning.placing import settle, unblock


@kernel
def work_through(world: World, first_path: int, end_path: int) -> None:
    launches, changes = np.zeros((2, world.jobs.usual.shape[1] + 1), np.bool_)
    for job in world.goals.active:
        launches[world.jobs.first_cell[job]] = True
    for slot in range(len(world.slots.job)):
        changes[world.slots.first_cell[slot]] = changes[world.slots.end_cell[slot]] = True
    for path in range(first_path, end_path):
        _run_path(world, path, launches, changes)


@borrowing
def _run_path(world: World, path: int, launches: Flags, changes: Flags) -> None:
    jobs, _, _, goals, ends, progress, _ = world
    _start(world, path)
    for cell in range(goals.most_cells):
        has_unfinished = is_any_stuck = False
        for job in goals.active:
            if progress.stage[job] == WAITING and jobs.first_cell[job] <= cell:
                progress.stage[job] = OPEN
            progress.left[job] -= progress.gain[job]
            progress.tasks[2 * job] = progress.tasks[2 * job + 1] = progress.gain[job] = 0
            is_any_stuck |= progress.is_stuck[job]
            has_unfinished |= progress.stage[job] != OVER and progress.left[job] < np.inf
        if not has_unfinished and cell >= goals.fewest_cells:
            break
        if launches[cell]:
            settle(world, path, cell, True)
        if is_any_stuck:
            unblock(world)
        if launches[cell] or changes[cell] or is_any_stuck:
            set_rates(world, cell)
        add_tasks(world, cell, False)
        # Those whom a job frees spend the rest of the cell on the next, which may end in it too.
        while _advance(world, path, cell):
            settle(world, path, cell, False)
            set_rates(world, cell)
            add_tasks(world, cell, True)
    for job in goals.active:
        ends.lost[job, path] = progress.lost[job]


@borrowing
def _start(world: World, path: int) -> None:
    _, _, slots, goals, ends, progress, places = world
    for job in goals.active:
        progress.left[job] = ends.short[job, path] = goals.effort[job, path]
        progress.taken_by[job], progress.gain[job], progress.lost[job] = UNTAKEN, 0, 0
        progress.is_stuck[job] = False
        progress.stage[job] = WAITING if progress.left[job] > 0 else OVER
        if progress.stage[job] == OVER:
            ends.cell[job, path], ends.share[job, path] = 0, 0
    for slot in range(len(slots.job)):
        places.job[slot], places.came_from[slot], places.days[slot] = slots.job[slot], NOWHERE, 0
        places.is_loose[slot], places.adds_to[slot] = slots.job[slot] == NOWHERE, NOWHERE


@borrowing
def _advance(world: World, path: int, cell: int) -> bool:
    """Sets each open job's gain in the cell, and says whether any has ended."""
    jobs, _, _, goals, ends, progress, _ = world
    has_ended = False
    for job in goals.active:
        if progress.stage[job] != OPEN:
            continue
        alone, usual, left = (
            np.float64(jobs.alone[job, path, cell]),
            jobs.usual[job, cell],
            progress.left[job],
        )
        gain = alone * progress.tasks[2 * job] / usual if usual > 0 else alone
        if progress.tasks[2 * job + 1] > 0:
            gain += progress.tasks[2 * job + 1] * jobs.level[job, path] * jobs.open_share[job, cell]
        if left < np.inf and (jobs.upstream[job] != NOWHERE or jobs.held_at[job] > 0):
            gain = _held_back(world, job, path, cell, gain)
        if abs(gain - alone) > 1e-3 * alone + 1e-4:
            ends.is_affected[job, path] = True
        progress.gain[job] = min(gain, left)
        if len(ends.amounts):
            ends.amounts[job, path, cell] = gain
        if cell <= goals.due[job]:
            ends.short[job, path] = max(left - gain * min(goals.due[job] - cell, 1), 0)
        if gain >= left:
            ends.cell[job, path], ends.share[job, path] = cell, left / gain
            if cell + 1 < ends.amounts.shape[2]:  # so that rounding leaves nothing undone
                ends.amounts[job, path, cell + 1] = goals.effort[job, path]
        if gain >= left or cell == jobs.last_cell[job]:
            progress.stage[job], has_ended = OVER, True
    return has_ended


@borrowing
def _held_back(world: World, job: int, path: int, cell: int, gain: float) -> float:
    """No greater a share of a job is ever done than of the one that it depends on."""
    jobs, _, _, goals, ends, progress, _ = world
    before, left, undone, earliest = jobs.upstream[job], progress.left[job], jobs.held_at[job], 0.0
    if before != NOWHERE and 0 < goals.effort[before, path] < np.inf:
        undone = goals.share_left[before] * (progress.left[before] - progress.gain[before])
        is_in_the_way = progress.stage[before] != OVER or cell == jobs.last_cell[before]
        undone *= is_in_the_way / goals.effort[before, path]
        earliest = ends.share[before, path] * (ends.cell[before, path] == cell)
    if undone > 0:
        allowed = max(left - goals.effort[job, path] * undone / goals.share_left[job], 0)
        if gain > allowed and before != NOWHERE and jobs.is_team[before]:
            has_nobody = progress.tasks[2 * before] + progress.tasks[2 * before + 1] == 0
            progress.is_stuck[job] = has_nobody and progress.stage[before] == OPEN
        return float(min(gain, allowed))
    return float(min(gain, left / earliest)) if earliest else gain
