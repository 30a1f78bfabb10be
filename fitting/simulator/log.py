"""What a simulator returns."""

from typing import NamedTuple

from crowdcast_udfs.arrays import Floats


class Log(NamedTuple):
    rows: Floats  # one a task: its job, its person, and hours since a Monday's midnight
    tasks_left: list[int]  # by job, at the log's end
    holidays: list[int]  # days since that Monday
