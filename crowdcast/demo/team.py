"""A seeded simulator of a managed team: squads keep shifts, and take one job after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa

WEEKDAYS = (0, 1, 2, 3, 4)


@dataclass(frozen=True)
class Person:
    name: str
    speed: float = 1.0
    weekdays: Sequence[int] = WEEKDAYS
    starts_at: int = 9  # the local hour
    days_off: Sequence[date] = ()


@dataclass(frozen=True)
class Assignment:
    job_id: str
    target_tasks: int
    minutes: float  # a task, at a speed of 1


@dataclass(frozen=True)
class Squad:
    people: Sequence[Person]
    assignments: Sequence[Assignment]  # in the order in which they are done
    first_day: date
    zone: str = "UTC"
    holidays: Sequence[date] = ()
    sick_share: float = 0.04
    day_spread: float = 0.08  # of the pace that a day's tasks allow
    pace: Callable[[date], float] = field(default=lambda _: 1.0)  # 0 stops the work


def simulate_squad(squad: Squad, until: datetime, seed: int) -> pa.Table:
    """Shifts last eight hours, with a break of 45 minutes after four."""
    rng = np.random.default_rng(seed)
    slots = []  # five minutes of one person's work: when it starts, who, and at what speed
    for day in (
        squad.first_day + timedelta(n) for n in range((until.date() - squad.first_day).days + 2)
    ):
        level = squad.pace(day) * rng.lognormal(0, squad.day_spread)
        for number, person in enumerate(squad.people):
            is_sick, late = rng.random() < squad.sick_share, rng.uniform(0, 600)
            is_off = day.weekday() not in person.weekdays or day in (
                *squad.holidays,
                *person.days_off,
            )
            if level and not (is_off or is_sick):
                start = (
                    datetime.combine(day, time(person.starts_at), ZoneInfo(squad.zone)).timestamp()
                    + late
                )
                slots += [
                    (start + 300 * slot, number, person.speed * level)
                    for slot in range(94)
                    if not 48 <= slot < 57
                ]

    assignments, left = iter(squad.assignments), 0
    to_go, spent = rng.gamma(4, 1 / 4, len(squad.people)), np.zeros(len(squad.people))
    rows: list[tuple[str, str, int, int]] = []
    for start, number, speed in sorted(slots):
        now = start
        while now < start + 300 and now < until.timestamp():
            if not left:
                if not (job := next(assignments, None)):
                    return _table(rows)
                job_id, left, seconds = job.job_id, job.target_tasks, 60 * job.minutes
            step = min(to_go[number] * seconds / speed, start + 300 - now)
            now, spent[number] = now + step, spent[number] + step
            to_go[number] -= step * speed / seconds
            if to_go[number] < 1e-6:
                if now <= until.timestamp():
                    rows.append(
                        (job_id, squad.people[number].name, int(now), int(1000 * spent[number]))
                    )
                left, to_go[number], spent[number] = left - 1, rng.gamma(4, 1 / 4), 0
    return _table(rows)


def _table(rows: Sequence[tuple[str, str, int, int]]) -> pa.Table:
    job_ids, people, seconds, durations = zip(*rows, strict=True)
    return pa.table(
        {
            "job_id": job_ids,
            "task_id": [f"t{number}" for number in range(len(rows))],
            "contributor_id": people,
            "submitted_at": pa.array(
                [datetime.fromtimestamp(each, UTC) for each in seconds], pa.timestamp("s", "UTC")
            ),
            "time_on_task_ms": durations,
        }
    )
