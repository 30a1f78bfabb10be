"""Work that is handed out: to each person a share to do in their own time, or to all in batches."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from fitting.simulator.log import Log


def _sitting(start: float, n_tasks: int, task_hours: float, rng: np.random.Generator) -> Floats:
    return start + np.cumsum(rng.gamma(2, task_hours / 2, n_tasks))


def _next_free(day: float, usual_hour: float, weekends: float, rng: np.random.Generator) -> float:
    date = int(day)
    while date % 7 >= 5 and rng.random() > weekends:
        date += 1
    return 24 * date + usual_hour + rng.normal(0, 3)


def simulate_shares(rng: np.random.Generator) -> Log:
    """Some do theirs at once, some just before it is due, and a few leave a rest for much later."""
    days, n_people = 10 ** rng.uniform(0.4, 1.7), int(10 ** rng.uniform(0.3, 1.3))
    quota, sittings = int(10 ** rng.uniform(1.6, 2.8)), 10 ** rng.uniform(0.3, 1.1)
    task_hours = sittings * rng.uniform(0.4, 2.5) / quota
    rush, stragglers, weekends = (
        rng.choice([0, rng.uniform(0.2, 0.7)]),
        rng.uniform(0, 0.35),
        rng.random(),
    )
    launch, noon, n_jobs = rng.integers(0, 5), rng.uniform(8, 20), int(rng.integers(1, 4))
    rows = []
    for job in range(n_jobs):
        for person in range(job * n_people, (job + 1) * n_people):
            sizes = rng.multinomial(quota, rng.dirichlet(np.ones(rng.poisson(sittings) + 1)))
            when = days * rng.beta(rng.uniform(0.6, 1.5), rng.uniform(0.8, 3), len(sizes))
            when[rng.random(len(sizes)) < rush] = days
            if rng.random() < stragglers:
                sizes = np.append(sizes, int(quota * rng.uniform(0, 0.5) ** 2) + 1)
                when = np.append(when, days * (1 + rng.lognormal(0, 0.8)))
            usual_hour = rng.normal(noon, 3)
            for day, size in zip(when, sizes, strict=True):
                times = _sitting(
                    _next_free(launch + day, usual_hour, weekends, rng), size, task_hours, rng
                )
                rows.append(np.column_stack([np.full((size, 2), [job, person]), times]))
    return Log(np.concatenate(rows), [0] * n_jobs, [])


def simulate_batches(rng: np.random.Generator) -> Log:
    """A requester posts a batch on some days, and a crowd clears it within hours."""
    gap, size, hours = (
        10 ** rng.uniform(0, 0.7),
        10 ** rng.uniform(1.8, 3.2),
        10 ** rng.uniform(-0.3, 0.9),
    )
    shrinking, weekends, usual_hour = rng.uniform(0.6, 1.05), rng.random() ** 2, rng.uniform(0, 24)
    pool, day, n_jobs = (
        int(size * 10 ** rng.uniform(-1.3, 0.2)) + 3,
        rng.uniform(0, 5),
        int(rng.integers(1, 4)),
    )
    rows = []
    for job in range(n_jobs):
        for batch in range(rng.integers(2, 12)):
            n_tasks = int(size * shrinking**batch * rng.lognormal(0, 0.5)) + 1
            start = _next_free(day, usual_hour, weekends, rng)
            people = (pool * rng.random(n_tasks) ** 2).astype(int)
            rows.append(
                np.column_stack(
                    [np.full(n_tasks, job), people, start + rng.gamma(1.5, hours / 1.5, n_tasks)]
                )
            )
            day = max(day, start / 24) + 0.6 + gap * rng.lognormal(-0.7, 0.9)
    return Log(np.concatenate(rows), [0] * n_jobs, [])
