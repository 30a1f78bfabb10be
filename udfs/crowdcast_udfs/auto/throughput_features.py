"""What the throughput network sees of a crowd: one row of features for each hour ahead."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.window import Crowd

HALF_LIVES = np.array([2.0, 8.0, 24.0, 96.0])  # hours
HABIT_HALF_LIFE = 120.0
FURTHEST_TRAINED = 168  # hours further ahead look like this one, but keep their time of day
NO_LIMIT = 1e12

_CLOCK_DISTANCE = np.abs((np.arange(24)[:, None] - np.arange(24) + 12) % 24 - 12)
_NARROW, _WIDE = (np.exp(-0.5 * (_CLOCK_DISTANCE / width) ** 2) for width in (0.8, 2.0))
_NARROW, _WIDE = _NARROW / _NARROW[0].sum(), _WIDE / _WIDE[0].sum()


class Situation(NamedTuple):
    features: Floats  # hours ahead x features
    log_rate: float  # of recent tasks an hour: the network predicts relative to it
    log_busy_level: float  # mean ln(1 + tasks) of recent hours with work
    routine: Floats  # tasks in each hour ahead, if the job keeps to its routine
    routine_kept: float
    tasks_left: float


def describe(crowd: Crowd, hours_ahead: Floats) -> Situation:
    """`hours_ahead` counts from 1, the hour that starts at the cutoff."""
    is_new = len(crowd.tasks) == 0
    tasks = np.zeros(1) if is_new else crowd.tasks
    knows_people = bool(crowd.contributors.any())
    people = crowd.contributors if knows_people else tasks**0.3
    joiners = crowd.joiners if knows_people else np.zeros(len(tasks))
    logged, busy = np.log1p(tasks), (tasks > 0).astype(float)

    weights = _decay(len(tasks))
    rates, levels, busy_shares, heads, arrivals = (
        np.stack([tasks, logged, busy, people, joiners]) @ weights.T / weights.sum(axis=1)
    )
    silence, busy_level = _silence(logged, busy, people)
    habits = _habits(logged, busy, people, crowd)
    week, routine_kept = _routine(tasks)
    routine = week[(hours_ahead.astype(int) - 1) % 168]
    overall = [
        *np.log(rates + 0.1),
        *levels,
        *busy_shares,
        *np.log(heads + 0.03),
        *np.log(arrivals[1:3] + 0.03),
        logged[-1],
        np.log1p(people[-1]),
        np.log(len(tasks)),
        *silence,
        *habits[-1, [3, -1]],  # the last hour is judged against its own time of day
        routine_kept,
        knows_people,
        is_new,
    ]

    rate = (rates[1] + rates[2]) / 2 + 0.1
    ahead = np.minimum(hours_ahead, FURTHEST_TRAINED)
    left = NO_LIMIT if crowd.tasks_left is None else max(crowd.tasks_left, 1e-9)
    share_left = left / (left + tasks.sum())
    work_left = [1.0, np.log1p(left), share_left, np.log(share_left + 0.003)]
    runway = np.tanh(np.log((left + 1) / (rate * ahead)) / 2)
    has_target = crowd.tasks_left is not None
    fixed = np.array([*overall, *(has_target * np.array(work_left))])
    features = np.column_stack(
        [
            np.broadcast_to(fixed, (len(ahead), len(fixed))),
            habits[(hours_ahead.astype(int) - 1) % 24],
            routine_kept * np.log((routine + 0.1) / rate),
            routine_kept * np.tanh(routine),
            has_target * runway,
            np.log(ahead),
            0.5 ** (ahead - 1),
            0.8 ** (ahead - 1),
        ]
    )
    return Situation(features, float(np.log(rate)), busy_level, routine, routine_kept, left)


@lru_cache(maxsize=64)
def _decay(n: int) -> Floats:
    return np.asarray(np.exp2(-np.arange(n - 1, -1, -1) / HALF_LIVES[:, None]))


def _silence(logged: Floats, busy: Floats, people: Floats) -> tuple[list[float], float]:
    """How the job looked before it went quiet, and how unlikely that quiet is by chance.

    A silent hour is routine for a trickle of volunteers. For a dense crowd it means a pause.
    """
    end = int(np.flatnonzero(busy).max(initial=0)) + 1
    idle = len(busy) - end
    age = np.arange(end - 1, -1, -1)
    half_day, few_hours, day = (np.exp2(-age / half_life) for half_life in (12, 3, 24))
    heads = half_day @ people[:end] / half_day.sum()
    busy_share = half_day @ busy[:end] / half_day.sum()
    latest_level, busy_level = (
        weight @ logged[:end] / max(float(weight @ busy[:end]), 1.0) for weight in (few_hours, day)
    )
    features = [
        np.log1p(idle),
        np.log(heads + 0.03),
        busy_share,
        np.log1p(idle * heads),
        np.tanh(idle * busy_share**2 / 4),
        latest_level,
        busy_level,
    ]
    return features, float(busy_level)


def _routine(tasks: Floats) -> tuple[Floats, float]:
    """The next 168 hours if the job keeps its routine, and from 0 to 1 how well it has kept it.

    The routine is the mean day of up to four weeks, times a factor for each day of the week.
    """
    n_days = min(len(tasks) // 24, 28)
    if n_days < 2:
        return np.full(168, tasks.mean()), 0.0
    days = tasks[-24 * n_days :].reshape(n_days, 24)
    routine = np.tile(days.mean(axis=0), (7, 1))
    if n_weeks := n_days // 7 * (n_days >= 14):
        weekdays = days[-7 * n_weeks :].reshape(n_weeks, 7, 24).mean(axis=0) @ _WIDE + 0.01
        routine *= 1 + (weekdays / weekdays.mean(axis=0) - 1) * n_weeks / (n_weeks + 0.3)
    latest, expected = days[-7:].sum(axis=1), routine[-n_days:].sum(axis=1)
    recency = np.exp2(np.arange(len(latest)) / 2)
    miss = recency @ (latest - expected) ** 2 / recency.sum() / (expected.mean() + 1) ** 2
    kept = np.exp(-miss / 0.3**2) * (n_days - 1) / (n_days + 2) * bool(days[-3:].any())
    return routine.ravel(), float(kept)


def _habits(logged: Floats, busy: Floats, people: Floats, crowd: Crowd) -> Floats:
    """For each of the next 24 hours, how that time of day has differed from the rest.

    Each profile is smoothed round the clock, and shrunk toward zero where it rests on few days.
    """
    n = len(logged)
    slot = np.arange(-n, 0) % 24
    weight = np.exp2(np.arange(1 - n, 1) / HABIT_HALF_LIFE)

    def by_slot(values: Floats, weights: Floats) -> Floats:
        mean = weights @ values / max(weights.sum(), 1e-300)
        return np.bincount(slot, weights * (values - mean), 24).astype(float)

    seen = np.bincount(slot, weight, 24)
    excess = np.column_stack([by_slot(v, weight) for v in (logged, busy, np.log1p(people))])
    seen_busy = np.bincount(slot, weight * busy, 24)
    yesterday = np.concatenate([np.full(24, logged.mean()), logged[-24:]])[-24:]
    rhythm = np.roll(crowd.type_rhythm, -crowd.clock_hour) if len(crowd.type_rhythm) else 0 * seen
    return np.column_stack(
        [
            _NARROW @ excess / (_NARROW @ seen + 0.7)[:, None],
            _WIDE @ excess / (_WIDE @ seen + 0.5)[:, None],
            _NARROW @ by_slot(logged, weight * busy) / (_NARROW @ seen_busy + 0.7),
            _NARROW @ yesterday,
            np.log((_NARROW @ rhythm + 2) / (rhythm.mean() + 2)),
        ]
    )
