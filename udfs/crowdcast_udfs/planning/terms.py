"""What is known of a pool: the jobs that are forecast together at one cutoff. An unknown number is NaN."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from crowdcast_udfs.auto.situation import Question, Situation


class Terms(NamedTuple):
    job_id: str
    people: Sequence[str] = ()  # the ids behind the timesheet's numbers
    is_companion: bool = False  # simulated only for its effect on the others
    shares_people: bool = False  # if `auto` also takes it for a team's job
    priority: float = math.nan
    job_type: str | None = None
    language: str | None = None
    depends_on: str | None = None
    share_left: float = math.nan  # of its target
    upstream_share_left: float = math.nan  # of the job that it depends on, if that has stopped
    daily_people: float = math.nan  # the head count of a crowd
    correlation: float = 0.0  # between any two jobs' luck


class Member(NamedTuple):
    situation: Situation
    question: Question
    terms: Terms


class PlanRow(NamedTuple):
    scenario: str
    job_id: str
    contributor_id: str | None = None
    people: float = math.nan
    share: float = 1.0
    first_day: int = 0  # local days since 1970
    last_day: int = 9_999_999
    tasks_to_do: float = math.nan  # under a changed target
    share_left: float = math.nan


class Handover(NamedTuple):
    from_job_id: str
    to_job_id: str
    helping_share: float  # of the first job's people, once it was done; NaN for any other move


class NewcomerDay(NamedTuple):
    is_hire: bool
    day_number: int  # of their working days on the job, from 1
    pace: float  # relative to their colleagues'


class Pool(NamedTuple):
    members: Sequence[Member]
    plans: Sequence[PlanRow] = ()
    handovers: Sequence[Handover] = ()
    newcomers: Sequence[NewcomerDay] = ()
    unreliable: Sequence[str] = ()  # people whom no advice sends to another job
