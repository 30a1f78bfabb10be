"""A pool as its kernels read it. A slot is a part of one person's time, and is on one job at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats, Integers, Singles

Flags = NDArray[np.bool_]

NOWHERE, UNTAKEN = -1, -2
WAITING, OPEN, OVER = 0, 1, 2
OWN, MOVE, HIRE, REMOVAL = 0, 1, 2, 3  # the kinds of slot; all but the first come from a plan


class Jobs(NamedTuple):
    alone: Singles  # jobs x paths x cells: the effort of its crew, if nobody came or went
    usual: Singles  # jobs x cells: the tasks expected of that crew
    open_share: Singles  # jobs x cells
    level: Floats  # jobs x paths: the factor on the pace of those who are not of its crew
    draws: Floats  # jobs x paths: they decide whether its people help, and whom
    typical_pace: Floats
    first_cell: Integers
    last_cell: Integers  # in which it closes
    head_count: Floats
    upstream: Integers
    held_at: Floats  # the share of its target that must stay undone, for a stopped job upstream
    priority: Floats  # infinite for none
    by_priority: Integers  # the teams' jobs that have one
    is_team: Flags
    is_planned: Flags
    language: Integers  # like the type, -1 for none
    job_type: Integers
    circle: Integers
    helping: Floats


class People(NamedTuple):
    """Real ones, then a typical one for each job."""

    hours: Singles  # cells x people
    day_hours: Floats
    speed: Floats  # relative to their colleagues
    language: Integers
    pace: Singles  # people x jobs: 0 where they are not of its crew
    starts: Integers  # of each person's part of `jobs`
    jobs: (
        Integers  # the teams' jobs of whose crew they are: running ones, then planned ones in turn
    )
    newcomer_paces: Floats


class Slots(NamedTuple):
    """In the order of their kinds, and then of their people."""

    kind: Integers
    person: Integers
    job: Integers  # where it starts; NOWHERE for someone who is idle
    weight: Floats  # for a removal, the number of people
    first_cell: Integers
    end_cell: Integers


class Goals(NamedTuple):
    active: Integers  # the jobs to simulate, each after the one that it depends on
    planned: Integers  # those of them that are teams' planned jobs
    effort: Floats  # jobs x paths: what it takes to finish; infinite without a target
    share_left: Floats
    due: Floats  # in cells
    fewest_cells: int
    most_cells: int


class Ends(NamedTuple):
    """Over jobs and paths."""

    cell: Integers
    share: Floats  # of that cell's effort
    short: Floats  # the effort still missing when it was due
    lost: Floats  # the effort that newcomers' slowness cost
    is_affected: Flags
    amounts: Singles  # also over cells; empty unless they are wanted


class Progress(NamedTuple):
    """Of each job, on the path that is being run."""

    stage: Integers
    taken_by: Integers  # of a planned job: where its first people came from
    left: Floats  # at the start of the cell
    gain: Floats  # in it
    tasks: Floats  # in it, at two places a job: by its crew, and by others
    lost: Floats
    is_stuck: Flags  # behind a job that has nobody


class Places(NamedTuple):
    """Of each slot, on that path."""

    job: Integers
    came_from: Integers
    is_loose: Flags  # idle, or only helping out
    days: Floats  # worked on that job
    time_left: Floats  # of the cell
    has_moved: Flags
    rate: Floats  # tasks an hour
    adds_to: Integers  # its place in `Progress.tasks`


class World(NamedTuple):
    jobs: Jobs
    people: People
    slots: Slots
    goals: Goals
    ends: Ends
    progress: Progress
    places: Places


def scratch(n_jobs: int, n_slots: int) -> tuple[Progress, Places]:
    stage, taken_by = np.zeros((2, n_jobs), np.int64)
    left, gain, lost = np.zeros((3, n_jobs))
    job, came_from, adds_to = np.zeros((3, n_slots), np.int64)
    is_loose, has_moved = np.zeros((2, n_slots), bool)
    days, time_left, rate = np.zeros((3, n_slots))
    return (
        Progress(stage, taken_by, left, gain, np.zeros(2 * n_jobs), lost, np.zeros(n_jobs, bool)),
        Places(job, came_from, is_loose, days, time_left, has_moved, rate, adds_to),
    )
