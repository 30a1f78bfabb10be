"""Where each slot goes when a job ends or starts, and how much it then adds."""

import numpy as np

from crowdcast_udfs.kernels.compiler import helper
from crowdcast_udfs.planning.arrays import (
    MOVE,
    NOWHERE,
    OPEN,
    OVER,
    OWN,
    REMOVAL,
    Ends,
    Goals,
    Jobs,
    People,
    Slots,
    State,
)

UNTAKEN = -2


@helper
def settle(
    jobs: Jobs,
    people: People,
    slots: Slots,
    goals: Goals,
    now: State,
    ends: Ends,
    path: int,
    cell: int,
) -> None:
    """Everyone is offered their own jobs before anyone is offered another crew's."""
    stage, where, came_from, is_loose = now.stage, now.where, now.came_from, now.is_loose
    kind, home, is_team, is_planned = slots.kind, slots.job, jobs.is_team, jobs.is_planned
    priority, language, first_cell = jobs.priority, jobs.language, jobs.first_cell
    by_priority, taken_by, starts, crew_jobs = (
        jobs.by_priority,
        now.taken_by,
        people.starts,
        people.jobs,
    )
    while now.skipped[0] < len(by_priority) and stage[by_priority[now.skipped[0]]] == OVER:
        now.skipped[0] += 1

    for turn in range(2):
        for slot in range(len(kind)):
            if kind[slot] != OWN or (home[slot] != NOWHERE and not is_team[home[slot]]):
                continue
            person, at = slots.person[slot], where[slot]
            is_freed = at != NOWHERE and stage[at] == OVER
            if is_freed:
                came_from[slot] = at
            origin, speaks, to = came_from[slot], people.language[person], NOWHERE
            if not (is_freed or is_loose[slot]):
                for n in range(starts[person], starts[person + 1] if turn == 0 else 0):
                    job, rival = crew_jobs[n], at if to == NOWHERE else to
                    # A job without a target would never let them go.
                    outranks = priority[job] < priority[rival] or (
                        priority[job] == priority[rival] and goals.effort[rival, path] == np.inf
                    )
                    if (
                        is_planned[job]
                        and first_cell[job] == cell
                        and stage[job] == OPEN
                        and outranks
                    ):
                        to, origin = job, at
            elif turn == 0:
                # Those who were idle from the start may have left, and only a job of their own calls them.
                for n in range(now.skipped[0], len(by_priority) if origin != NOWHERE else 0):
                    job = by_priority[n]
                    if stage[job] == OPEN and (
                        min(speaks, language[job]) < 0 or speaks == language[job]
                    ):
                        to = job
                        break
                if to == NOWHERE and home[slot] != NOWHERE and stage[home[slot]] == OPEN:
                    to = home[slot]
                for n in range(starts[person], starts[person + 1] if to == NOWHERE else 0):
                    job = crew_jobs[n]
                    if stage[job] == OPEN and (to == NOWHERE or taken_by[job] in (UNTAKEN, origin)):
                        to = job
                        if not is_planned[job] or taken_by[job] in (UNTAKEN, origin):
                            break
            elif origin != NOWHERE:
                to = _other_work(jobs, goals, now, origin, speaks, path, is_freed)

            if to != at and (to != NOWHERE or (is_freed and turn == 1)):
                is_loose[slot] = to == NOWHERE or (turn == 1 and not is_planned[to])
                if to != NOWHERE and taken_by[to] == UNTAKEN:
                    taken_by[to] = origin
                now.time_left[slot] *= 1 - ends.share[at, path] if is_freed else 0
                where[slot], now.days[slot], now.has_moved[slot] = to, 0, True


@helper
def _other_work(
    jobs: Jobs, goals: Goals, now: State, origin: int, speaks: int, path: int, may_help: bool
) -> int:
    """A planned job that still waits for anyone; or, if this team does so, one that is under way."""
    active, found = goals.active, NOWHERE
    draw = jobs.draws[origin, path] / jobs.helping[origin]
    may_help &= draw < 1
    if not (may_help or now.n_planned[0]):
        return NOWHERE
    for n in range(len(active)):
        job = active[(n + int(min(draw, 1) * len(active))) % len(active)]
        language, is_near = jobs.language[job], jobs.circle[job] == jobs.circle[origin]
        if (
            now.stage[job] == OPEN
            and jobs.is_team[job]
            and (min(speaks, language) < 0 or speaks == language)
        ):
            if not jobs.is_planned[job]:
                if may_help and is_near and found == NOWHERE:
                    found = job
                    if not now.n_planned[0]:
                        break
            elif now.taken_by[job] in (UNTAKEN, origin) and (
                is_near or jobs.job_type[job] == jobs.job_type[origin] >= 0
            ):
                return int(job)
    return found


@helper
def weigh(jobs: Jobs, people: People, slots: Slots, now: State, cell: int) -> None:
    """A plan has first call on a person. Their other jobs share what it leaves."""
    kind, persons, home, weights, where = (
        slots.kind,
        slots.person,
        slots.job,
        slots.weight,
        now.where,
    )
    pace, rate, bins = people.pace, now.rate, now.bin
    first_planned = len(kind)
    while first_planned and kind[first_planned - 1] != OWN:
        first_planned -= 1
    for slot in range(len(kind)):
        rate[slot] = weights[slot]
    for slot in range(first_planned, len(kind)):
        is_on = (
            slots.first_cell[slot] <= cell < slots.end_cell[slot] and now.stage[home[slot]] == OPEN
        )
        where[slot] = home[slot] if is_on else NOWHERE
        if kind[slot] == REMOVAL:
            # Those who were removed do not come back when the job ends.
            has_begun = slots.first_cell[slot] <= cell < slots.end_cell[slot]
            for other in range(first_planned if has_begun else 0):
                if home[other] == home[slot] or (
                    jobs.is_planned[home[slot]] and where[other] == home[slot]
                ):
                    rate[other] = max(rate[other] - weights[slot] * weights[other], 0)
            where[slot] = NOWHERE

    # Slots are in the order of their people, a plan's moves too.
    for slot in range(first_planned, len(kind)):
        if kind[slot] != MOVE or (
            slot > first_planned and persons[slot - 1] == persons[slot] and kind[slot - 1] == MOVE
        ):
            continue
        low = np.searchsorted(persons[:first_planned], persons[slot])
        high = np.searchsorted(persons[:first_planned], persons[slot] + 1)
        promised, elsewhere, move = 0.0, 1e-12, slot
        while move < len(kind) and kind[move] == MOVE and persons[move] == persons[slot]:
            if where[move] != NOWHERE:
                promised += weights[move]
                for own in range(low, high):
                    rate[own] *= where[own] != where[move]
            move += 1
        for own in range(low, high):
            elsewhere += rate[own] * (where[own] != NOWHERE)
        for own in range(low, high if promised else 0):
            rate[own] *= min(max(1 - promised, 0) / elsewhere, 1)

    for slot in range(len(kind)):
        job, person = where[slot], persons[slot]
        if job == NOWHERE or now.stage[job] != OPEN:
            bins[slot] = NOWHERE
        elif pace[person, job] > 0:
            bins[slot] = 2 * job
            rate[slot] *= pace[person, job]
        else:
            bins[slot] = 2 * job + 1
            rate[slot] *= jobs.typical_pace[job] * people.speed[person]
