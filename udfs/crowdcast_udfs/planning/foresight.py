"""All that `auto` says of each job of a pool."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.distribution import Distribution
from crowdcast_udfs.auto.outlook import (
    FINISH_RANKS,
    Outlook,
    batch_size,
    chance_by,
    draw,
    kind_of,
    outlooks,
)
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.parallel import map_rows
from crowdcast_udfs.planning.advice import Advice, advise
from crowdcast_udfs.planning.alignment import joint_order
from crowdcast_udfs.planning.crews import GROUP
from crowdcast_udfs.planning.simulation import Run, Simulation
from crowdcast_udfs.planning.staff import Staff
from crowdcast_udfs.planning.terms import Member, Pool


class Capacity(NamedTuple):
    contributor_id: str | None
    tasks_per_hour: float
    hours_per_week: float
    share: float


class Scenario(NamedTuple):
    scenario: str
    finishes: Floats
    chance: float
    time_factor: float  # on the paid time, from slower newcomers


class Planned(NamedTuple):
    order: np.ndarray | None = None  # of the paths, for a live job
    is_affected: bool = False
    head_count: float = math.nan
    capacity: Sequence[Capacity] = ()
    scenarios: Sequence[Scenario] = ()  # those that could change it
    advice: Advice = Advice(math.nan)
    has_failed: bool = False


Foresight = tuple[Outlook, Planned]


def foresee(pools: Sequence[Pool]) -> list[list[Foresight]]:
    """For each member that is no companion. Small pools share a batch."""
    batches: list[list[int]] = []
    order = sorted(range(len(pools)), key=lambda place: kind_of(pools[place].members[0].question))
    room = 0
    for place in order:
        members = pools[place].members
        if len(members) > room:
            batches.append([])
            room = batch_size(members[0].question)
        batches[-1].append(place)
        room -= len(members)
    found = map_rows(lambda batch: _foresee([pools[place] for place in batch]), batches)
    by_place = dict(zip(order, chain.from_iterable(found), strict=True))
    return [by_place[place] for place in range(len(pools))]


def _foresee(pools: Sequence[Pool]) -> list[list[Foresight]]:
    members = [member for pool in pools for member in pool.members]
    alone = iter(draw([each.situation for each in members], [each.question for each in members]))
    planned = [_safely(pool, list(islice(alone, len(pool.members)))) for pool in pools]
    asked = [member for member in members if not member.terms.is_companion]
    found = iter(
        outlooks(
            [each.situation for each in asked],
            [each.question for each in asked],
            [each for pool in planned for each, _ in pool],
        )
    )
    return [[(next(found), each) for _, each in pool] for pool in planned]


def _is_live(member: Member) -> bool:
    return not math.isnan(member.question.today)


@np.errstate(all="ignore")
def _safely(pool: Pool, alone: list[Distribution]) -> list[tuple[Distribution, Planned]]:
    asked = [job for job, member in enumerate(pool.members) if not member.terms.is_companion]
    if len(alone) == 1 and not _is_live(pool.members[0]):
        return [(alone[0], Planned())]
    try:
        if len(alone) == 1 and _leaves_nothing_to_plan(pool, alone[0]):
            terms = pool.members[0].terms
            return [
                (alone[0], Planned(joint_order(alone[0], terms), head_count=terms.daily_people))
            ]
        return _plan(Simulation(Staff(pool, alone)), asked)
    except Exception:
        log_failure("The joint forecast")
        return [
            (alone[job], Planned(joint_order(alone[job], pool.members[job].terms), has_failed=True))
            for job in asked
        ]


def _leaves_nothing_to_plan(pool: Pool, alone: Distribution) -> bool:
    """An open crowd's job with no deadline, no plan and no job to wait for."""
    _, question, terms = pool.members[0]
    is_steered = pool.plans or terms.shares_people or terms.upstream_share_left > 0
    return alone.team_share == 0 and math.isnan(question.check_until) and not is_steered


def _plan(simulation: Simulation, asked: list[int]) -> list[tuple[Distribution, Planned]]:
    staff = simulation.staff
    if not _is_live(staff.pool.members[0]):
        return [(simulation.distribution(job), Planned()) for job in asked]
    advice, scenarios = advise(simulation), _scenarios(simulation)
    return [
        (
            simulation.distribution(job),
            Planned(
                simulation.order(job),
                simulation.is_affected(job),
                staff.head_counts[job],
                _capacity(staff, job),
                scenarios[job],
                advice.get(job, Advice(math.nan)),
            ),
        )
        for job in asked
    ]


def _capacity(staff: Staff, job: int) -> list[Capacity]:
    if job not in staff.crews or staff.alone[job].team_share == 0:
        return []
    crew, shares = staff.crews[job], staff.shares[job]
    names = [None if name.startswith(GROUP) else name for name in crew.names]
    columns = (each.tolist() for each in (crew.pace, shares * crew.hours_a_week, shares))
    return list(map(Capacity, names, *columns))


def _scenarios(simulation: Simulation) -> dict[int, list[Scenario]]:
    staff, plans, found = simulation.staff, defaultdict(list), defaultdict(list)
    for row in staff.pool.plans:
        if row.job_id in staff.numbers:
            plans[row.scenario].append(row)
    for name, rows in sorted(plans.items()):
        run = simulation.run(rows)
        for job, finishes in run.finishes.items():
            chance = chance_by(finishes, staff.pool.members[job].question.check_until)
            time_factor = _slowness(run, job) / _slowness(simulation.as_is, job)
            found[job].append(Scenario(name, np.sort(finishes)[FINISH_RANKS], chance, time_factor))
    return found


def _slowness(run: Run | None, job: int) -> float:
    if not run or not 0 < run.effort[job, 0] < math.inf:
        return 1.0
    return float(1 + run.ends.lost[job].sum() / run.effort[job].sum())
