"""Run a pool's jobs to their ends, path by path. A job's own paths give its crew's luck; here people move."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.kernels.compiler import helper, kernel
from crowdcast_udfs.planning.arrays import (
    HIRE,
    NOWHERE,
    OPEN,
    OVER,
    OWN,
    WAITING,
    Ends,
    Goals,
    Jobs,
    People,
    Slots,
    State,
)
from crowdcast_udfs.planning.placing import UNTAKEN, settle, weigh


@helper
def _add_work(
    people: People,
    slots: Slots,
    now: State,
    cell: int,
    only_movers: bool,
    sums: Floats,
    lost: Floats,
) -> None:
    hours, paces, persons = people.hours[cell], people.newcomer_paces, slots.person
    bins, rate, days, time_left, has_moved = (
        now.bin,
        now.rate,
        now.days,
        now.time_left,
        now.has_moved,
    )
    last_day = paces.shape[1] - 1
    for slot in range(len(bins)):
        if not only_movers:
            time_left[slot] = 1
        if bins[slot] != NOWHERE and (has_moved[slot] or not only_movers):
            at_work = hours[persons[slot]] * time_left[slot]
            tasks = rate[slot] * at_work
            if bins[slot] & 1 and days[slot] < last_day:
                length = at_work / people.day_hours[persons[slot]]
                pace = paces[
                    int(slots.kind[slot] == HIRE), min(int(days[slot] + length / 2), last_day)
                ]
                days[slot] += length
                lost[bins[slot] >> 1] += tasks * (1 - pace)
                tasks *= pace
            sums[bins[slot]] += tasks
        has_moved[slot] = False


@helper
def _start(slots: Slots, goals: Goals, now: State, ends: Ends, path: int, left: Floats) -> None:
    now.skipped[0] = now.n_planned[0] = 0
    for job in goals.active:
        left[job], now.taken_by[job] = goals.effort[job, path], UNTAKEN
        now.stage[job] = WAITING if left[job] > 0 else OVER
        ends.short[job, path] = left[job]
        if left[job] <= 0:
            ends.cell[job, path], ends.share[job, path] = 0, 0
    for slot in range(len(slots.job)):
        now.where[slot], now.came_from[slot], now.days[slot] = slots.job[slot], NOWHERE, 0
        now.is_loose[slot] = slots.job[slot] == NOWHERE


@kernel
def work_through(
    jobs: Jobs,
    people: People,
    slots: Slots,
    goals: Goals,
    ends: Ends,
    first_path: int,
    end_path: int,
) -> None:
    n_jobs, n_slots, n_cells = len(jobs.upstream), len(slots.job), jobs.usual.shape[1]
    by_job, by_slot, counts = (
        np.zeros((2, n_jobs), np.int64),
        np.zeros((3, n_slots), np.int64),
        np.zeros((2, 1), np.int64),
    )
    reals, flags = np.zeros((3, n_slots)), np.zeros((2, n_slots), np.bool_)
    now = State(
        by_job[0], by_job[1], counts[0], counts[1],
        by_slot[0], by_slot[1], flags[0], reals[0], reals[1], flags[1], reals[2], by_slot[2],
    )  # fmt: skip
    changes = np.zeros(n_cells + 1, np.bool_)
    for job in goals.active:
        changes[jobs.first_cell[job]] = True
    for slot in range(n_slots):
        if slots.kind[slot] != OWN:
            changes[slots.first_cell[slot]] = changes[slots.end_cell[slot]] = True
    changes[0] = True

    left, gains, lost, sums = (
        np.zeros(n_jobs),
        np.zeros(n_jobs),
        np.zeros(n_jobs),
        np.zeros(2 * n_jobs),
    )
    stage, active, effort, share_left, due = (
        now.stage,
        goals.active,
        goals.effort,
        goals.share_left,
        goals.due,
    )
    alone, usual, upstream, amounts = jobs.alone, jobs.usual, jobs.upstream, ends.amounts
    for path in range(first_path, end_path):
        _start(slots, goals, now, ends, path, left)
        n_unfinished = 0
        for job in active:
            lost[job] = 0
            n_unfinished += 0 < left[job] < np.inf
        for cell in range(goals.most_cells):
            if not n_unfinished and cell >= goals.fewest_cells:
                break
            if changes[cell]:
                for job in active:
                    if stage[job] == WAITING and jobs.first_cell[job] <= cell:
                        stage[job] = OPEN
                        now.n_planned[0] += jobs.is_planned[job]
                settle(jobs, people, slots, goals, now, ends, path, cell)
                weigh(jobs, people, slots, now, cell)
            for job in active:
                sums[2 * job] = sums[2 * job + 1] = gains[job] = 0
            _add_work(people, slots, now, cell, False, sums, lost)

            # Those whom a job frees spend the rest of the cell on the next, which may end in it too.
            has_ended = True
            while has_ended:
                has_ended = False
                for job in active:
                    if stage[job] != OPEN:
                        continue
                    own = np.float64(alone[job, path, cell])
                    gain = own * sums[2 * job] / usual[job, cell] if usual[job, cell] > 0 else own
                    if sums[2 * job + 1] > 0:
                        gain += (
                            sums[2 * job + 1] * jobs.level[job, path] * jobs.open_share[job, cell]
                        )
                    before, held_at, earliest = upstream[job], jobs.held_at[job], 0.0
                    if before != NOWHERE and 0 < effort[before, path] < np.inf:
                        held_at = (
                            share_left[before]
                            * (left[before] - gains[before])
                            / effort[before, path]
                        )
                        if ends.cell[before, path] == cell:
                            earliest = ends.share[before, path]
                    if held_at > 0 and left[job] < np.inf:
                        gain = min(
                            gain, max(left[job] - effort[job, path] * held_at / share_left[job], 0)
                        )
                    if gain >= left[job] and left[job] < earliest * gain:
                        gain = left[job] / earliest
                    if abs(gain - own) > 1e-3 * own + 1e-4:
                        ends.is_affected[job, path] = True
                    gains[job] = min(gain, left[job])
                    if len(amounts):
                        amounts[job, path, cell] = gain
                    if cell <= due[job]:
                        ends.short[job, path] = max(left[job] - gain * min(due[job] - cell, 1), 0)
                    if gain >= left[job]:
                        ends.cell[job, path], ends.share[job, path] = cell, left[job] / gain
                        if (
                            len(amounts) and cell + 1 < n_cells
                        ):  # so that rounding leaves nothing undone
                            amounts[job, path, cell + 1] = effort[job, path]
                    if gain >= left[job] or cell == jobs.last_cell[job]:
                        stage[job], has_ended = OVER, True
                        now.n_planned[0] -= jobs.is_planned[job]
                        n_unfinished -= left[job] < np.inf
                if has_ended:
                    settle(jobs, people, slots, goals, now, ends, path, cell)
                    weigh(jobs, people, slots, now, cell)
                    _add_work(people, slots, now, cell, True, sums, lost)
            for job in active:
                left[job] -= gains[job]
        for job in active:
            ends.lost[job, path] = lost[job]
