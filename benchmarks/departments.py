"""Simulated departments, whose squads each have a job. A plan can be carried out on them, with the same luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np
import pyarrow as pa

FIRST_DAY = date(2026, 1, 5)  # a Monday
PAST_DAYS, N_DAYS = 35, 260
TODAY = FIRST_DAY + timedelta(PAST_DAYS)
NOW = datetime(TODAY.year, TODAY.month, TODAY.day, tzinfo=UTC)
SHIFT, STARTS_AT, MOST_HIRES = 8, 9, 4
FIRST_PACE, DAYS_TO_LEARN = 0.55, 8  # of anyone who joins a job that is under way

Row = dict[str, Any]


@dataclass(frozen=True)
class Department:
    """Arrays are over people, the last of whom may be hired, and over jobs or days."""

    name: str
    home: np.ndarray  # -1 for a hire
    joins_on: np.ndarray
    pace: np.ndarray  # people x jobs: tasks an hour
    hours: np.ndarray  # people x days, with each day's luck
    level: np.ndarray  # jobs x days

    @property
    def jobs(self) -> list[str]:
        return [f"{self.name}-job{job}" for job in range(len(self.level))]

    @property
    def people(self) -> list[str]:
        return [f"{self.name}-p{person}" for person in range(len(self.home))]


def department(name: str, sizes: Sequence[int], seed: int) -> Department:
    """People fall sick, take leave, work part-time, and suit some jobs better. One in each squad joined late."""
    rng = np.random.default_rng(seed)
    home = np.concatenate([np.repeat(np.arange(len(sizes)), sizes), [-1] * MOST_HIRES])
    n_people, weekday = len(home), np.arange(N_DAYS) % 7
    joins_on = np.zeros(n_people, int)
    joins_on[np.cumsum(sizes) - 1] = rng.integers(4, 18, len(sizes))
    weeks = np.where(rng.random((n_people, 1)) < 0.15, np.isin(weekday, (0, 2, 4)), weekday < 5)
    leave = (rng.random((n_people, N_DAYS // 7 + 1)) < 0.03).repeat(7, axis=1)[:, :N_DAYS]
    comes = weeks & ~leave & (rng.random((n_people, N_DAYS)) > 0.04)
    pace = rng.uniform(5, 12, len(sizes)) * rng.lognormal(0, 0.2, (n_people, 1))
    drift = rng.normal(0, 0.012, (len(sizes), N_DAYS)).cumsum(axis=1)
    return Department(
        name,
        home,
        joins_on,
        pace * rng.lognormal(0, 0.12, pace.shape),
        SHIFT * comes * rng.lognormal(0, 0.1, comes.shape),
        np.exp(drift) * rng.lognormal(0, 0.08, drift.shape),
    )


def work(each: Department, left: np.ndarray, plan: Sequence[Row] = ()) -> Iterator[np.ndarray]:
    """Each day's tasks, over people and jobs. `left` is what the jobs need from today."""
    days_on_job = np.where(
        (np.arange(len(left)) == each.home[:, None]) & (each.joins_on[:, None] == 0), 99.0, 0
    )
    left = left.astype(float)
    for day in range(N_DAYS):
        shares = (
            1.0 * (np.arange(len(left)) == each.home[:, None]) * (day >= each.joins_on[:, None])
        )
        for row in plan if day >= PAST_DAYS else ():
            job, today = each.jobs.index(row["job_id"]), FIRST_DAY + timedelta(day)
            if left[job] > 0 and row.get("starts_on", today) <= today <= row.get("ends_on", today):
                if row.get("contributor_id"):
                    person = each.people.index(row["contributor_id"])
                    shares[person] *= 1 - row.get("share", 1)
                    shares[person, job] = row.get("share", 1)
                elif row.get("people", 0) > 0:
                    shares[np.flatnonzero(each.home < 0)[: row["people"]], job] = 1
                elif row.get("people", 0) < 0:
                    shares[np.flatnonzero(each.home == job)[: -row["people"]]] = 0
        learnt = np.interp(days_on_job, [0, DAYS_TO_LEARN], [FIRST_PACE, 1])
        tasks = shares * each.hours[:, [day]] * each.pace * each.level[:, day] * learnt
        days_on_job += tasks > 0
        left -= tasks.sum(axis=0) * (day >= PAST_DAYS)
        yield tasks


def log(each: Department) -> pa.Table:
    days = work(each, np.ones(len(each.level)))
    counts = np.array([next(days) for _ in range(PAST_DAYS)]).round().astype(int)
    day, person, job = (index.repeat(counts[counts > 0]) for index in np.nonzero(counts))
    within = np.concatenate([(np.arange(n) + 0.5) / n for n in counts[counts > 0]])
    start = (NOW - timedelta(PAST_DAYS)).timestamp()
    seconds = start + 3600 * (24 * day + STARTS_AT + SHIFT * within)
    return pa.table(
        {
            "job_id": np.array(each.jobs)[job],
            "contributor_id": np.array(each.people)[person],
            "submitted_at": pa.array(seconds.astype(np.int64), pa.timestamp("s", "UTC")),
        }
    )


def days_to_finish(daily: np.ndarray, left: float) -> float:
    """Working days from now, for tasks by day from today."""
    on_weekdays = daily[np.arange(len(daily)) % 7 < 5]
    return float(
        np.interp(
            left, np.append(0, (on_weekdays + 1e-9).cumsum()), np.arange(len(on_weekdays) + 1)
        )
    )


def working_days(moment: datetime) -> float:
    moment = moment.astimezone(UTC)
    of_day = np.clip((moment.hour + moment.minute / 60 - STARTS_AT) / SHIFT, 0, 1)
    return float(np.busday_count(TODAY, moment.date()) + of_day * (moment.weekday() < 5))
