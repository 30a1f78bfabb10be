"""Open crowds: sessions arrive at random, on a daily tide, while the requester lets them."""

import numpy as np
from scipy.signal import lfilter

from crowdcast_udfs.arrays import Floats
from fitting.simulator.log import Log


def _wander(n_hours: int, memory: float, spread: float, rng: np.random.Generator) -> Floats:
    keep = np.exp(-1 / memory)
    shocks = rng.normal(0, spread * (1 - keep**2) ** 0.5, n_hours + 500)
    return np.asarray(lfilter([1], [1, -keep], shocks))[500:]


def _availability(n_hours: int, days: float, pauses: float, rng: np.random.Generator) -> Floats:
    """Work runs out or is paused, and a rush follows its return."""
    offered = np.ones(n_hours)
    for start in rng.integers(2, n_hours, rng.poisson(pauses * n_hours / 24 / days)):
        end = start + int(rng.lognormal(2.6, 1.1)) + 1
        offered[start:end] = 0
        offered[end : end + 6] *= 1.5
    return offered


def simulate_crowd(rng: np.random.Generator) -> Log:
    """A few jobs of one kind, one after another."""
    days, sessions_an_hour = 10 ** rng.uniform(0.3, 1.5), 10 ** rng.uniform(-0.3, 1.7)
    session_tasks = min(10 ** rng.uniform(0.2, 1.5), 4e4 / (24 * days * sessions_an_hour) + 1)
    tide, peak, weekend = rng.uniform(0.1, 1.5), rng.uniform(0, 24), rng.choice([1, 1, 0.7, 0.3])
    fading, tail, pauses = (
        rng.choice([0, rng.uniform(0, 0.8)]),
        rng.choice([0, rng.uniform(0, 0.25)]),
        rng.choice([0, 1, 2.5]),
    )
    unrest, pool = rng.uniform(0.05, 0.7), int(sessions_an_hour * 10 ** rng.uniform(1.3, 2.6)) + 5
    rows, tasks_left, launch = [], [], rng.uniform(0, 168)
    for job in range(rng.integers(1, 4)):
        age = np.arange(int(24 * days * 6))
        clock = age + int(launch)
        rate = np.exp(
            tide * np.cos((clock - peak) * np.pi / 12)
            + _wander(len(age), 40, unrest, rng)
            + _wander(len(age), 3, 0.3, rng)
        )
        rate *= np.where(clock // 24 % 7 >= 5, weekend, 1) * (1 + age / 12) ** -fading
        rate *= sessions_an_hour * rng.lognormal(0, 0.3) / rate[: int(24 * days)].mean()
        offered = _availability(len(age), days, pauses, rng)
        starts = np.repeat(age, rng.poisson(rate * offered))
        starts = np.sort(starts + rng.random(len(starts)))
        lengths = np.ceil(session_tasks * rng.lognormal(-0.5, 1, len(starts))).astype(int)
        target = max(int(lengths[starts < 24 * days].sum()), 40)
        # Near the end, most who come have already seen what is left.
        room = np.clip(
            (1 + tail - np.cumsum(lengths) / target) / (2 * tail + 1e-9), 0.03 if tail else 1, 1
        )
        kept = rng.random(len(starts)) < room
        starts, lengths = starts[kept], lengths[kept]
        session = np.repeat(np.arange(len(starts)), lengths)[:target]
        turn = np.arange(len(session)) - (np.cumsum(lengths) - lengths)[session]
        hours = starts[session] + turn * rng.uniform(0.1, 0.6) / session_tasks
        people = (pool * rng.random(len(starts)) ** 2 + starts * pool / 200).astype(int)
        rows.append(
            np.column_stack([np.full(len(session), job), people[session], int(launch) + hours])
        )
        tasks_left.append(target - len(session))
        launch += hours.max(initial=0) + rng.uniform(0, 100)
    return Log(np.concatenate(rows), tasks_left, [])
