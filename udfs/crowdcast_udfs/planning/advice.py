"""The fewest moves, and then hires, that make each deadline safe without sinking another.

Estimates choose the steps. The joint simulation then tries them, and its chance is the one promised.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.outlook import chance_by
from crowdcast_udfs.planning.crews import GROUP
from crowdcast_udfs.planning.estimates import Estimates, Gap
from crowdcast_udfs.planning.simulation import Run, Simulation
from crowdcast_udfs.planning.terms import PlanRow

SAFE = 0.8
SAFE_UPSTREAM = 0.9  # of a job that another waits for, which has risks of its own
NOISE = 2 / N_PATHS  # a smaller fall in a chance harms nobody
# If safety takes this many times the people of an even chance, the risk is not a lack of people.
MOST_MARGIN = 3.0
MOST_HIRES, MOST_HIRES_A_HEAD = 10, 3.0  # whichever is more
# For the most urgent deadlines; so that time grows with the pool, and not with its square.
MOST_SEARCHES = 25
MOST_TRIES = 6


class Step(NamedTuple):
    to_job_id: str
    from_job_id: str | None = None
    contributor_id: str | None = None
    people: float = math.nan

    def as_row(self) -> PlanRow:
        return PlanRow("", self.to_job_id, self.contributor_id, self.people)


class Advice(NamedTuple):
    extra_people: float  # hires that would do it alone
    steps: tuple[Step, ...] = ()
    chance: float = math.nan
    obstacle: str | None = None


def advise(simulation: Simulation) -> dict[int, Advice]:
    """For each job with a target and a deadline."""
    staff = simulation.staff
    due = [
        job
        for job in staff.jobs
        if staff.deadline(job) < math.inf
        and 0 < staff.tasks_left[job] < math.inf
        and staff.pool.members[job].question.wants_finish
    ]
    return _Adviser(simulation, due).all() if due else {}


class _Adviser:
    def __init__(self, simulation: Simulation, due: list[int]) -> None:
        self.simulation, self.staff, self.estimates = (
            simulation,
            simulation.staff,
            Estimates(simulation),
        )
        self.due = sorted(
            due, key=lambda job: (self.staff.priorities[job], self.staff.deadline(job))
        )
        ends = {job: self.estimates.must_end_by(job) for job in self.staff.jobs}
        self.ends = {
            job: end
            for job, end in ends.items()
            if end < math.inf and 0 < self.staff.tasks_left[job] < math.inf
        }
        self.chances = {
            job: chance_by(simulation.finishes(job), end) for job, end in self.ends.items()
        }
        self.given: list[Step] = []
        self.borrowed = defaultdict[int, float](float)

    def all(self) -> dict[int, Advice]:
        staff, found = self.staff, {job: Advice(0) for job in self.due}
        at_risk = [job for job in self.due if self.chances[job] < SAFE]
        linked = [job for job in at_risk if self.simulation.is_affected(job)]
        as_is = self.simulation.run([], linked, self.ends) if linked else None
        n_searches = 0
        for job in at_risk:
            gap = self.estimates.gap(
                job, self.ends[job], as_is.ends.short[job] if as_is and job in linked else None
            )
            found[job] = self._by_hiring(job, gap)
            if staff.is_team[job] or len(staff.chain(job)) > 1:
                n_searches += 1
                if n_searches <= MOST_SEARCHES and found[job].obstacle in (
                    None,
                    "too_late",
                    "held_back",
                ):
                    found[job] = self._search(job, found[job])
        return found

    def _by_hiring(self, job: int, gap: Gap) -> Advice:
        staff, end = self.staff, self.ends[job]
        n_heads, likely, safe = staff.head_counts[job], gap.hires(0.5), gap.hires(SAFE)
        if staff.has_stopped[job]:
            return Advice(math.nan, obstacle="stopped")
        if math.isnan(n_heads):
            return Advice(math.nan, obstacle="no_head_count")
        if staff.terms[job].upstream_share_left > 0 or self._late_upstream(job, end, SAFE):
            return Advice(math.nan, obstacle="held_back")
        if not likely < 1e5:  # no working time is left
            return Advice(math.nan, obstacle="too_late")
        if n_heads + safe > MOST_MARGIN * (max(n_heads, 1) + likely):
            return Advice(math.nan, obstacle="erratic")
        hires = max(math.ceil(safe), 1)
        if hires > self._most_hires(job):
            return Advice(hires, obstacle="too_late")
        return Advice(hires, (Step(staff.terms[job].job_id, people=hires),), gap.chance_with(hires))

    def _most_hires(self, job: int) -> float:
        return max(MOST_HIRES, MOST_HIRES_A_HEAD * float(self.staff.head_counts[job]))

    def _late_upstream(self, job: int, end: float, chance: float) -> list[int]:
        return [
            each
            for each in self.staff.chain(job)[:-1]
            if self.staff.tasks_left[each] < math.inf
            and chance_by(self.simulation.finishes(each), end) < chance
        ]

    def _search(self, job: int, by_hiring: Advice) -> Advice:
        """If moves sink a job, the search starts anew: without its people, or else with one move fewer."""
        end, spared = self.ends[job], set(self.staff.chain(job))
        most_moves = math.inf
        for tries_left in (3, 2, 1, 0):
            most_moves = most_moves if tries_left else 0
            steps: list[Step] = []
            borrowed = self.borrowed.copy()
            for each in [*self._late_upstream(job, end, SAFE_UPSTREAM), job]:
                run = self._staff(
                    each,
                    end,
                    SAFE if each == job else SAFE_UPSTREAM,
                    steps,
                    spared,
                    borrowed,
                    most_moves,
                )
            if not run or (chance := chance_by(run.finishes[job], end)) < SAFE:
                return by_hiring
            movers = [step.contributor_id for step in steps if step.contributor_id]
            sunk = self._sunk(run)
            if movers and self.given and not sunk:
                sunk = self._sunk(self._run([*self.given, *steps], job, end))
            if not sunk:
                self.given, self.borrowed = [*self.given, *steps], borrowed
                only_hires = (
                    len(steps) == 1
                    and not movers
                    and steps[0].to_job_id == self.staff.terms[job].job_id
                )
                return Advice(
                    steps[0].people if only_hires else by_hiring.extra_people, tuple(steps), chance
                )
            donors = {each for name in movers for each in self.staff.jobs_of[name]}
            if sunk & donors and donors - sunk:
                spared |= sunk
            else:
                most_moves = len(movers) - 1
        return by_hiring

    def _run(self, steps: list[Step], job: int, end: float) -> Run:
        rows = [step.as_row() for step in steps]
        return self.simulation.run(rows, [job], {job: end}, until=max(self.ends.values()))

    def _sunk(self, run: Run) -> set[int]:
        return {
            job
            for job in run.finishes.keys() & self.ends.keys()
            if chance_by(run.finishes[job], self.ends[job])
            < min(SAFE, self.chances[job] - NOISE * (self.chances[job] < SAFE))
        }

    def _staff(
        self,
        job: int,
        end: float,
        goal: float,
        steps: list[Step],
        spared: set[int],
        borrowed: dict[int, float],
        most_moves: float,
    ) -> Run | None:
        """Adds to `steps` until the job meets the goal, and returns the run that shows it."""
        job_id, hires = self.staff.terms[job].job_id, 0
        n_allowed = min(most_moves - sum(bool(step.contributor_id) for step in steps), 1e9)
        movers = islice(self._movers(job, end, steps, spared, borrowed), max(int(n_allowed), 0))
        for _ in range(MOST_TRIES):
            run = self._run([*steps, *[Step(job_id, people=hires)] * (hires > 0)], job, end)
            if chance_by(run.finishes[job], end) >= goal:
                steps += [Step(job_id, people=hires)] * (hires > 0)
                return run
            gap = self.estimates.gap(job, end, run.ends.short[job])
            level = self.simulation.workforce.jobs.level[job]
            for step, gain in movers:
                steps.append(step)
                gap = gap._replace(short=gap.short - gain * level)
                if gap.chance_with(0) >= goal:
                    break
            else:
                hires += max(math.ceil(min(np.nan_to_num(gap.hires(goal), nan=1e9), 1e9)), 1)
                if hires > self._most_hires(job):
                    break
        return None

    def _movers(
        self, job: int, end: float, steps: list[Step], spared: set[int], borrowed: dict[int, float]
    ) -> Iterator[tuple[Step, float]]:
        """Those who add most come first, as long as their jobs can spare them."""
        staff, estimates, workforce = self.staff, self.estimates, self.simulation.workforce
        if not staff.is_team[job]:
            return
        taken = {step.contributor_id for step in (*self.given, *steps)} | set(staff.pool.unreliable)
        gains, language = estimates.gains(job, end), workforce.jobs.language[job]
        for person in np.argsort(-gains.round(1), kind="stable").tolist():
            name, speaks = workforce.names[person], workforce.people.language[person]
            if gains[person] < 1 or name in taken or name.startswith(GROUP):
                continue
            theirs = [
                each for each in staff.jobs_of[name] if not staff.is_planned[each] and each != job
            ]
            if (
                theirs
                and (min(speaks, language) < 0 or speaks == language)
                and all(self._can_give(each, job, spared) for each in theirs)
            ):
                losses = {each: estimates.loss(name, each, end) for each in theirs}
                if all(
                    borrowed[each] + loss <= estimates.spare(each, SAFE)
                    for each, loss in losses.items()
                ):
                    for each, loss in losses.items():
                        borrowed[each] += loss
                    left = next(
                        (staff.terms[each].job_id for each in theirs if staff.tasks_left[each] > 0),
                        None,
                    )
                    yield Step(staff.terms[job].job_id, left, name), gains[person]

    def _can_give(self, donor: int, job: int, spared: set[int]) -> bool:
        staff = self.staff
        if donor in spared or not staff.is_team[donor] or staff.has_stopped[donor]:
            return False
        if staff.tasks_left[donor] == 0:  # they are free, and go to a job with a priority unasked
            return bool(
                staff.priorities[job] == math.inf or staff.priorities[job] > staff.priorities.min()
            )
        if donor in self.chances:
            return self.chances[donor] >= SAFE
        return bool(staff.priorities[donor] >= staff.priorities[job])
