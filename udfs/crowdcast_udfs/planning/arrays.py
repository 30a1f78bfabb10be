"""A pool as its kernels read it. A slot is a part of one person's time, and is on one job at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats, Integers, Singles

Flags = NDArray[np.bool_]

NOWHERE = -1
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
    kind: Integers
    person: Integers
    job: Integers  # where it starts; NOWHERE for someone who is idle
    weight: Floats  # for a removal, the share of the crew
    first_cell: Integers
    end_cell: Integers


class Goals(NamedTuple):
    active: Integers  # the jobs to simulate, each after the one that it depends on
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


class State(NamedTuple):
    """Of one path, over jobs and then over slots."""

    stage: Integers
    taken_by: Integers  # of a planned job: where its first people came from
    skipped: Integers  # one number: how many of `by_priority` are over
    n_planned: Integers  # one number: how many planned jobs are open
    where: Integers
    came_from: Integers
    is_loose: Flags  # idle, or only helping out
    days: Floats  # worked on that job
    time_left: Floats  # of this cell
    has_moved: Flags
    rate: Floats  # tasks an hour
    bin: Integers  # twice the job's number, and one more for those who are not of its crew
