"""What one more person would add to a job, or cost another, by a moment. They guide the search for advice."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.outlook import rank
from crowdcast_udfs.planning.simulation import Simulation


class Gap(NamedTuple):
    """By path: the effort that a job lacks at a moment, and what each typical hire adds by then."""

    short: Floats
    a_hire: Floats

    def hires(self, chance: float) -> float:
        needed = np.where(self.short > 0, self.short / np.maximum(self.a_hire, 1e-300), 0)
        return float(np.sort(needed)[rank(chance)])

    def chance_with(self, hires: float) -> float:
        return float(np.mean(self.short <= hires * self.a_hire))


class Estimates:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.staff = simulation, simulation.staff
        self._ready_hours = cache(self._hours_at_full_pace)
        self.spare = cache(self._spare)

    def gap(self, job: int, moment: float, short: Floats | None = None) -> Gap:
        """Without `short`, as if the job were alone."""
        alone, order = self.staff.alone[job], self.simulation.order(job)
        by_crew = alone.efforts(alone.hours(np.array([moment])))[order, 0]
        if short is None:
            short = (self.staff.tasks_left[job] * alone.stretches()[order] - by_crew).clip(min=0)
        if not self.staff.is_team[job]:
            return Gap(short, by_crew / self.staff.head_counts[job])
        workforce = self.simulation.workforce
        tasks = self._ready_hours(job, True, workforce.typical(job))[0] @ self._cells_until(
            job, moment
        )
        return Gap(short, tasks * workforce.jobs.typical_pace[job] * workforce.jobs.level[job])

    def gains(self, job: int, moment: float) -> Floats:
        """By person, at the job's usual level."""
        workforce, cells = self.simulation.workforce, self._cells_until(job, moment)
        people, n_real = workforce.people, len(workforce.names)
        as_crew = people.pace[:n_real, job] * (cells @ people.hours[:, :n_real])
        first = int(workforce.jobs.first_cell[job])
        as_newcomer = (
            self._ready_hours(job if first else -1, False, None) @ cells * people.speed[:n_real]
        )
        return np.where(as_crew > 0, as_crew, as_newcomer * workforce.jobs.typical_pace[job])

    def loss(self, name: str, job: int, moment: float) -> float:
        """Of a job whose person is away until that moment."""
        workforce, crew = self.simulation.workforce, self.staff.crews[job]
        place, cells = (
            crew.names.index(name),
            self._cells_until(job, min(moment, self.must_end_by(job))),
        )
        hours = cells @ workforce.people.hours[:, workforce.persons[name]]
        return float(hours * self.staff.shares[job][place] * crew.pace[place])

    def must_end_by(self, job: int) -> float:
        return float(np.fmin(self.staff.deadline(job), self.staff.alone[job].closes))

    def _spare(self, job: int, chance: float) -> float:
        """The effort that a job could lose and still be on time with that chance."""
        alone, moment = self.staff.alone[job], self.must_end_by(job)
        if math.isinf(moment) or not 0 < self.staff.tasks_left[job] < math.inf:
            return math.inf
        finish = np.sort(self.simulation.finishes(job))[rank(chance)]
        by_finish, by_deadline = alone.efforts(
            alone.hours(np.array([min(finish, moment), moment]))
        ).T
        return float(np.median(by_deadline - by_finish))

    def _cells_until(self, job: int, moment: float) -> Floats:
        workforce = self.simulation.workforce
        workforce.fill(np.array([job]))
        cells = np.arange(workforce.cells.size)
        due = self.simulation.due(job, moment)
        counts = (due - cells).clip(0, 1) * (cells >= workforce.jobs.first_cell[job])
        return np.asarray(counts * workforce.jobs.open_share[job])

    def _hours_at_full_pace(self, job: int, is_hire: bool, person: int | None) -> Floats:
        """People x cells, for one newcomer to the job or for every real person. Job -1 starts now."""
        workforce = self.simulation.workforce
        people, chosen = (
            workforce.people,
            slice(len(workforce.names)) if person is None else [person],
        )
        first = workforce.jobs.first_cell[job] if job >= 0 else 0
        hours = people.hours[:, chosen].T * (np.arange(workforce.cells.size) >= first)
        days = (hours.cumsum(axis=1) - hours / 2) / people.day_hours[chosen, None]
        paces = people.newcomer_paces[int(is_hire)]
        return np.asarray(hours * paces[days.clip(max=len(paces) - 1).astype(int)])
