"""Where people go when a job ends or starts."""

import numpy as np

from crowdcast_udfs.kernels.compiler import borrowing
from crowdcast_udfs.planning.arrays import NOWHERE, OPEN, OVER, OWN, UNTAKEN, World


@borrowing
def settle(world: World, path: int, cell: int, has_launch: bool) -> None:
    """Everyone is offered their own jobs before anyone is offered another crew's."""
    jobs, _, slots, _, _, progress, places = world
    first_open = 0
    while (
        first_open < len(jobs.by_priority) and progress.stage[jobs.by_priority[first_open]] != OPEN
    ):
        first_open += 1
    for turn in range(2):
        for slot in range(len(slots.job)):
            at, home = places.job[slot], slots.job[slot]
            is_freed = at != NOWHERE and progress.stage[at] == OVER
            # A loose slot has already turned down every job that was open.
            if not (is_freed or has_launch) or slots.kind[slot] != OWN:
                continue
            if home != NOWHERE and not jobs.is_team[home]:
                continue
            if is_freed:
                places.came_from[slot] = at
            if not (is_freed or places.is_loose[slot]):
                to = _more_urgent(world, slot, path, cell) if turn == 0 else NOWHERE
            elif turn == 0:
                to = _own_work(world, slot, first_open)
            else:
                to = _other_work(world, slot, path, is_freed)
            if to != at and (to != NOWHERE or (is_freed and turn == 1)):
                places.is_loose[slot] = to == NOWHERE or (turn == 1 and not jobs.is_planned[to])
                if to != NOWHERE and progress.taken_by[to] == UNTAKEN:
                    progress.taken_by[to] = places.came_from[slot]
                places.time_left[slot] *= 1 - world.ends.share[at, path] if is_freed else 0
                places.job[slot], places.days[slot], places.has_moved[slot] = to, 0, True


@borrowing
def unblock(world: World) -> None:
    """Those who wait for a job that has nobody go and do it."""
    jobs, _, slots, goals, _, progress, places = world
    for slot in range(len(slots.job)):
        at = places.job[slot]
        if slots.kind[slot] == OWN and at != NOWHERE and progress.is_stuck[at] and jobs.is_team[at]:
            places.job[slot], places.days[slot], places.is_loose[slot] = jobs.upstream[at], 0, False
    for job in goals.active:
        progress.is_stuck[job] = False


@borrowing
def _can_join(world: World, slot: int, job: int) -> bool:
    theirs, its = world.people.language[world.slots.person[slot]], world.jobs.language[job]
    return bool(world.progress.stage[job] == OPEN and (min(theirs, its) < 0 or theirs == its))


@borrowing
def _awaits(world: World, slot: int, job: int) -> bool:
    """A planned job takes the first squad that comes free."""
    taken_by = world.progress.taken_by[job]
    return bool(taken_by == UNTAKEN or taken_by == world.places.came_from[slot])


@borrowing
def _more_urgent(world: World, slot: int, path: int, cell: int) -> int:
    """A job of theirs that starts now, and outranks the one that they are on."""
    jobs, people, person = world.jobs, world.people, world.slots.person[slot]
    best = world.places.job[slot]
    for job in people.jobs[people.starts[person] : people.starts[person + 1]]:
        if (
            jobs.is_planned[job]
            and jobs.first_cell[job] == cell
            and world.progress.stage[job] == OPEN
        ):
            never_ends = world.goals.effort[best, path] == np.inf
            if jobs.priority[job] < jobs.priority[best] or (
                jobs.priority[job] == jobs.priority[best] and never_ends
            ):
                best = job
    return int(best)


@borrowing
def _own_work(world: World, slot: int, first_open: int) -> int:
    """The first by priority; or the job that they were taken from; or the next of their own."""
    jobs, people, slots, _, _, progress, places = world
    # Those who were idle from the start may have left, and only a job of their own calls them.
    if places.came_from[slot] != NOWHERE:
        for job in jobs.by_priority[first_open:]:
            if _can_join(world, slot, job):
                return int(job)
    home, person, found = slots.job[slot], slots.person[slot], NOWHERE
    if home != NOWHERE and progress.stage[home] == OPEN:
        return int(home)
    for job in people.jobs[people.starts[person] : people.starts[person + 1]]:
        if progress.stage[job] == OPEN:
            if not jobs.is_planned[job] or _awaits(world, slot, job):
                return int(job)
            found = job if found == NOWHERE else found
    return found


@borrowing
def _other_work(world: World, slot: int, path: int, may_help: bool) -> int:
    """A planned job that waits for anyone; or, if this team does so, one that is under way."""
    jobs, active, origin = world.jobs, world.goals.active, world.places.came_from[slot]
    if origin == NOWHERE:
        return NOWHERE
    for job in world.goals.planned:
        is_akin = (
            jobs.circle[job] == jobs.circle[origin]
            or jobs.job_type[job] == jobs.job_type[origin] >= 0
        )
        if is_akin and _can_join(world, slot, job) and _awaits(world, slot, job):
            return int(job)
    draw = jobs.draws[origin, path] / jobs.helping[origin]
    for n in range(len(active) if may_help and draw < 1 else 0):
        job = active[(n + int(draw * len(active))) % len(active)]
        is_under_way = jobs.is_team[job] and not jobs.is_planned[job]
        if is_under_way and jobs.circle[job] == jobs.circle[origin] and _can_join(world, slot, job):
            return int(job)
    return NOWHERE
