"""Teams on shifts, from strict to loose."""

import heapq
from dataclasses import dataclass

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from fitting.simulator.log import Log

WEEKS = ([0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5], [6, 0, 1, 2, 3], [0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 3])
WEEK_SHARES = (0.58, 0.16, 0.1, 0.1, 0.06)


@dataclass(frozen=True)
class Workplace:
    """`disorder` runs from a roster that is kept to the minute, at 0, to volunteers, at 1."""

    n_days: int
    n_people: int
    disorder: float
    weekdays: list[int]
    shift_starts: list[int]
    day_hours: float
    task_hours: float
    day_spread: float
    n_squads: int
    job_days: float
    sharing: float  # of a person's days, spent on another open job
    helping: float  # the chance that a freed squad joins an open job
    tail: float  # the last share of a job, which few people can take


@dataclass
class Job:
    number: int
    left: int
    size: int
    task_hours: float
    level: float = 0.0
    paused_until: int = 0


def _workplace(rng: np.random.Generator) -> Workplace:
    disorder = float(rng.choice([rng.uniform(0, 0.2), rng.uniform(0.2, 1)], p=[0.6, 0.4]))
    n_people = int(np.exp(rng.uniform(0.3, 3.2 + 1.5 * (rng.random() < 0.15))))
    first = int(rng.integers(0, 24) if rng.random() < 0.3 else rng.integers(6, 11))
    return Workplace(
        n_days=int(rng.integers(40, 100)),
        n_people=n_people,
        disorder=disorder,
        weekdays=WEEKS[rng.choice(len(WEEKS), p=WEEK_SHARES)],
        shift_starts=[
            first + 8 * shift for shift in range(rng.choice([1, 2, 3], p=[0.7, 0.2, 0.1]))
        ],
        day_hours=rng.uniform(3, 8.5) * (1 - 0.7 * disorder),
        task_hours=np.exp(rng.uniform(np.log(2), np.log(25))) / 60,
        day_spread=rng.uniform(0.02, 0.2) + 0.3 * disorder,
        n_squads=int(rng.integers(1, 1 + max(min(n_people // 2, 4), 1))),
        job_days=np.exp(rng.uniform(1.3, 3.3)),
        sharing=rng.choice([0, rng.uniform(0.1, 0.5)], p=[0.75, 0.25]),
        helping=rng.uniform(0, 0.5),
        tail=rng.uniform(0, 0.3) * (rng.random() < 0.05 + disorder),
    )


def _attendance(place: Workplace, holidays: Integers, rng: np.random.Generator) -> Floats:
    """People x days: whether each comes."""
    weekday = np.arange(place.n_days) % 7
    is_open = np.where(np.isin(weekday, place.weekdays), 1, place.disorder**2)
    is_open = (
        is_open * ~np.isin(np.arange(place.n_days), holidays) * (rng.random(place.n_days) > 0.008)
    )
    comes = np.zeros((place.n_people, place.n_days))
    sickness = rng.uniform(0, 0.1)
    for person in comes:
        kind = rng.choice(["full", "fixed_days", "any_days"], p=[0.75, 0.15, 0.1])
        own_days = rng.random(7) < (0.65 if kind == "fixed_days" else 1)
        chance = (0.6 if kind == "any_days" else 1 - sickness) * (
            1 - place.disorder * rng.uniform(0.2, 0.9)
        )
        person[:] = rng.random(place.n_days) < chance * is_open * own_days[weekday]
        for start in rng.integers(
            0, place.n_days, rng.poisson(place.n_days / 130 * (1 + 4 * place.disorder))
        ):
            person[start : start + rng.choice([2, 3, 7, 7, 14])] = 0
        if rng.random() < 0.1 + 0.4 * place.disorder:
            turn = rng.integers(0, place.n_days)
            person[slice(turn, None) if rng.random() < 0.5 else slice(turn)] = 0
    return comes


def _simulate(
    place: Workplace, holidays: Integers, rng: np.random.Generator
) -> tuple[Floats, list[Job]]:
    """Rows of job, person and hour; and the jobs."""
    comes = _attendance(place, holidays, rng)
    squad = np.arange(place.n_people) % place.n_squads
    speed = rng.lognormal(0, rng.uniform(0.1, 0.4), place.n_people)
    starts = rng.choice(place.shift_starts, place.n_people) + rng.normal(
        0, 0.3 + 3 * place.disorder, place.n_people
    )
    jobs: list[Job] = []
    current: dict[int, Job] = {}
    rows = [np.zeros((0, 3))]

    def next_job(number: int) -> Job:
        others = [job for job in jobs if job.left]
        if others and number in current and rng.random() < place.helping:
            return others[rng.integers(len(others))]
        task_hours = place.task_hours * rng.lognormal(0, 0.4)
        a_day = comes[squad == number].mean(axis=1).sum() * place.day_hours / task_hours
        size = int(a_day * place.job_days * rng.lognormal(0, 0.5)) + 40
        jobs.append(Job(len(jobs), size, size, task_hours))
        return jobs[-1]

    for day in range(place.n_days):
        for job in jobs:
            job.level = 0.4 * job.level + rng.normal(0, place.day_spread)
            if rng.random() < 0.003 + 0.03 * place.disorder:
                job.paused_until = day + int(rng.integers(1, 8))
        at_work: list[tuple[float, float, int, float, float]] = []
        for person in np.flatnonzero(comes[:, day]).tolist():
            now = 24 * day + starts[person] + rng.normal(0, 0.15 + 3 * place.disorder)
            hours = min(place.day_hours * rng.lognormal(0, 0.05 + 0.9 * place.disorder), 12)
            heapq.heappush(at_work, (now, now + hours, person, rng.random(), rng.random()))
        while at_work:  # an hour at a time, so that a job's people leave it together
            now, end, person, elsewhere, luck = heapq.heappop(at_work)
            if squad[person] not in current or not current[squad[person]].left:
                current[squad[person]] = next_job(squad[person])
            job = current[squad[person]]
            if elsewhere < place.sharing:
                open_jobs = [each for each in jobs if each.left]
                job = open_jobs[int(elsewhere / place.sharing * len(open_jobs))]
            if job.paused_until > day or job.left < place.tail * job.size * luck**2:
                continue
            mean = job.task_hours / speed[person] / np.exp(job.level)
            times = now + np.cumsum(
                rng.gamma(3, mean / 3, min(int(min(end - now, 1) / mean) + 1, job.left))
            )
            rows.append(np.column_stack([np.full((len(times), 2), [job.number, person]), times]))
            job.left -= len(times)
            if times[-1] < end:
                heapq.heappush(
                    at_work,
                    (
                        times[-1],
                        end,
                        person,
                        elsewhere if rng.random() < 0.8 else rng.random(),
                        luck,
                    ),
                )
    return np.concatenate(rows), jobs


def simulate_team(rng: np.random.Generator) -> Log:
    place = _workplace(rng)
    holidays = rng.choice(place.n_days, place.n_days // 35, replace=False)
    rows, jobs = _simulate(place, holidays, rng)
    rows = rows[rows[:, 2] >= 24 * rng.choice([0, 0, 1, 2, 3])]  # a log may start on any day
    return Log(rows, [job.left for job in jobs], holidays.tolist())
