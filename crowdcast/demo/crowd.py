"""A seeded simulator of a crowd: people join a job, come back at their usual hours, and leave."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats

POOL_SIZE = 20_000
SENTENCE = "the city council said on Monday that a new bridge near the harbour opens in June"


@dataclass(frozen=True)
class JobPlan:
    job_id: str
    launch_at: datetime
    target_tasks: int
    days: float  # about how long the crowd needs
    tokens_per_task: int = 30
    tokens_per_minute: float = 60.0
    reward: float = 0.08
    tasks_per_session: float = 25.0
    pauses: int = 0  # times that the requester stops the job for about a day
    steady: bool = False  # people keep coming, instead of mostly at the start
    habit: float = 0.9  # the share of return visits made at a person's usual hour
    weekend_share: float = 1.0  # of a weekday's sessions


def simulate_tasks(plan: JobPlan, until: datetime, seed: int) -> pa.Table:
    """The job's tasks up to its target or `until`, whichever comes first."""
    rng = np.random.default_rng(seed)
    who, start_hours = _sessions(plan, rng)
    lengths = rng.geometric(1 / plan.tasks_per_session, len(who))
    # However the draws fell, enough work is on offer to reach the target.
    lengths = np.ceil(lengths * 1.15 * plan.target_tasks / lengths.sum()).astype(np.int64)
    session = np.repeat(np.arange(len(who)), lengths)

    texts, tokens = _texts(plan, rng)
    item = rng.permutation(len(session)) % len(texts)
    pace = rng.lognormal(0, 0.3, POOL_SIZE)[who[session]] * rng.lognormal(-0.1, 0.4, len(session))
    seconds = 60 * tokens[item] / plan.tokens_per_minute * pace
    elapsed = np.cumsum(seconds + 2)
    session_starts = np.concatenate([[0], elapsed])[np.cumsum(lengths) - lengths]
    submitted = 3600 * start_hours[session] + elapsed - session_starts[session]
    for start in np.sort(rng.uniform(3600, 86400 * plan.days, plan.pauses)):
        _pause(submitted, start, 3600 * rng.lognormal(3, 0.8), rng)
    submitted += plan.launch_at.timestamp()

    done = np.argsort(submitted, kind="stable")[: plan.target_tasks]
    done = done[submitted[done] <= until.timestamp()]
    return pa.table(
        {
            "job_id": pa.repeat(plan.job_id, len(done)),
            "task_id": _ids("t", np.arange(len(done))),
            "item_id": _ids("i", item[done]),
            "contributor_id": _ids("c", who[session[done]]),
            "submitted_at": pa.array(submitted[done].astype(np.int64), pa.timestamp("s", "UTC")),
            "time_on_task_ms": (1000 * seconds[done]).astype(np.int64),
            "text_content": pa.array(texts).take(item[done]),
            "reward": pa.repeat(plan.reward, len(done)),
        }
    )


def _sessions(plan: JobPlan, rng: np.random.Generator) -> tuple[NDArray[np.int64], Floats]:
    """Who works, and how many hours after the launch each of their sessions starts."""
    n_people = int(np.clip(plan.target_tasks / plan.tasks_per_session / 4, 5, POOL_SIZE))
    people = rng.choice(POOL_SIZE, n_people, replace=False)
    # Most arrive early; the rest come in bursts, as when the job is promoted.
    bursts = rng.uniform(0, 24 * plan.days, 3)
    joined = np.where(
        rng.random(n_people) < 0.75,
        rng.exponential(24 * plan.days / 2.5, n_people),
        rng.choice(bursts, n_people) + rng.exponential(3, n_people),
    )
    joined[0] = 0.05
    visits = rng.geometric(np.clip(rng.beta(2, 4, n_people), 0.05, 1))
    person = np.repeat(np.arange(n_people), visits)
    visit = np.arange(len(person)) - np.repeat(np.cumsum(visits) - visits, visits)
    hours = joined[person] + visit * rng.exponential(plan.days, n_people)[person]
    if plan.steady:
        hours = rng.uniform(0, 24 * plan.days, len(person))

    usual_hour = rng.normal(15, 3.5, n_people)[person] + rng.normal(0, 1.5, len(person))
    wait = (usual_hour - plan.launch_at.hour - hours) % 24
    newcomer = (visit == 0) & (not plan.steady)
    hours += wait * (rng.random(len(person)) < plan.habit * np.where(newcomer, 0.45, 1))
    weekday = (plan.launch_at.weekday() + (plan.launch_at.hour + hours) // 24) % 7
    comes = (weekday < 5) | (rng.random(len(person)) < plan.weekend_share) | (person == 0)
    return people[person[comes]], hours[comes]


def _pause(submitted: Floats, start: float, length: float, rng: np.random.Generator) -> None:
    """Nothing arrives for `length` seconds. Work slips by whole days, so habits keep."""
    submitted[submitted > start] += 86400 * (length // 86400)
    missed = (submitted > start) & (submitted < start + length)
    submitted[missed] += 86400 * rng.integers(1, 8, missed.sum())


def _texts(plan: JobPlan, rng: np.random.Generator) -> tuple[list[str], NDArray[np.int64]]:
    """One text an item, for three labels each."""
    n_items = max(plan.target_tasks // 3, 1)
    tokens = np.ceil(plan.tokens_per_task * rng.gamma(6, 1 / 6, n_items)).astype(np.int64)
    words = rng.choice(np.array(SENTENCE.split(), dtype=object), tokens.sum())
    return [" ".join(text) for text in np.split(words, np.cumsum(tokens)[:-1])], tokens


def _ids(prefix: str, numbers: NDArray[np.int64]) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "")
