"""What `auto` knows of a job at a cutoff, and what it is asked. Times are seconds since 1970."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats

Column = NDArray[np.int32]

EVERYONE = -1  # as the person of a day off
PREDECESSOR = 0  # as a main job: the one that this job's people come from

_NO_NUMBERS = np.zeros(0)
_NO_COLUMN = np.zeros(0, np.int32)


class Timesheet(NamedTuple):
    """One entry for each person and hour in which they worked on any job, in no set order."""

    person: Column = _NO_COLUMN  # numbered from 0
    hours_ago: Column = _NO_COLUMN  # 0 is the open hour
    tasks: Column = _NO_COLUMN  # on this job or, if it has yet to start, on its predecessor
    all_tasks: Column = _NO_COLUMN
    main_job: Column = _NO_COLUMN
    first_second: Column = _NO_COLUMN  # of the hour
    last_second: Column = _NO_COLUMN


class DaysOff(NamedTuple):
    person: Column = _NO_COLUMN
    names_the_job: Column = _NO_COLUMN
    first_day: Column = _NO_COLUMN  # local days since 1970
    last_day: Column = _NO_COLUMN
    share: Floats = _NO_NUMBERS


class Record(NamedTuple):
    """The log's part of a situation, which kernels can read. An unknown number is NaN.

    The open hour holds `seen_until`. The hourly lists end where it starts.
    """

    cutoff: float  # later than `seen_until` only for a job that has yet to start
    seen_until: float
    launch: float
    tasks_done: float
    tasks_left: float = math.nan
    last_task: float = math.nan  # in the open hour
    hours_per_task: float = math.nan
    open_tasks: float = 0.0
    open_hours: float = 0.0
    open_contributors: float = 0.0
    follows_its_type: float = 0.0  # 1 if the predecessor of a job yet to start is of its type
    predecessor_is_over: float = 0.0
    tasks: Floats = _NO_NUMBERS
    hours: Floats = _NO_NUMBERS
    contributors: Floats = _NO_NUMBERS
    joiners: Floats = _NO_NUMBERS
    type_rhythm: Floats = _NO_NUMBERS  # the job type's activity by UTC hour
    # Finished jobs of the type, latest first, at the share of their work that this one has done.
    earlier_sizes: Floats = _NO_NUMBERS
    earlier_hours_before: Floats = _NO_NUMBERS
    earlier_hours_after: Floats = _NO_NUMBERS


class Situation(NamedTuple):
    record: Record
    zone: str = ""  # none for a bare series, whose weekdays are unknown
    workweek: str = ""  # the digits of the weekdays that the user stated; 0 is Monday
    timesheet: Timesheet = Timesheet()
    days_off: DaysOff = DaysOff()


class Question(NamedTuple):
    horizon: int = 0  # hours to forecast one by one
    level: float = 80.0
    today: float = math.nan  # a moment in the first of the days and weeks to total
    closes: float = math.nan  # no work is taken after it
    # The check: will this many tasks arrive between these moments, or the job finish?
    check_from: float = math.nan
    check_until: float = math.nan
    check_tasks: float = math.nan
    wants_finish: bool = True
