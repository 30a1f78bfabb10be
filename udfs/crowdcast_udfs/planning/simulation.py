"""A pool's joint futures, as things stand or under a plan. All plans meet the same luck."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.distribution import Distribution
from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.paths import times_within
from crowdcast_udfs.auto.timeline import FUTURE_HOURS
from crowdcast_udfs.parallel import cores, map_rows
from crowdcast_udfs.planning.alignment import joint_order
from crowdcast_udfs.planning.arrays import Ends, Goals, World, scratch
from crowdcast_udfs.planning.cells import Cells, cells_from
from crowdcast_udfs.planning.flow import work_through
from crowdcast_udfs.planning.staff import Staff
from crowdcast_udfs.planning.terms import PlanRow
from crowdcast_udfs.planning.workforce import Workforce

READ_HOURS = 13 * 168  # no table of totals reaches further
SLOTS_FOR_THREADS = 60


class Run(NamedTuple):
    """By job, for those that the plan could affect. Paths are in their joint order."""

    finishes: dict[int, Floats]
    ends: Ends
    effort: Floats


class Simulation:
    def __init__(self, staff: Staff) -> None:
        self.staff = staff
        situation = staff.pool.members[0].situation
        self.cells = cells_from(situation.zone, situation.record.seen_until)
        # None of these may refer to the simulation: its paths must be freed with it.
        order = self.order = cache(lambda job: joint_order(staff.alone[job], staff.terms[job]))
        self._finishes_alone = cache(lambda job: staff.alone[job].finishes()[order(job)])
        self.due = cache(partial(_due, staff, self.cells))

    @cached_property
    def workforce(self) -> Workforce:
        return Workforce(self.staff, self.cells, self.order)

    @cached_property
    def as_is(self) -> Run | None:
        """None where no job can affect another."""
        staff = self.staff
        is_held = np.array([terms.upstream_share_left > 0 for terms in staff.terms])
        has_an_end = np.isfinite(staff.tasks_left) | np.isfinite(
            [each.closes for each in staff.alone]
        )
        is_stretched = [
            job in staff.crews and (staff.shares[job] < staff.crews[job].share).any()
            for job in staff.jobs
        ]
        is_moving = np.isin(staff.groups, staff.groups[has_an_end | is_stretched])
        is_linked = (np.bincount(staff.groups)[staff.groups] > 1) & is_moving | is_held
        return (
            self.run([], np.flatnonzero(is_linked).tolist(), keeps_amounts=True)
            if is_linked.any()
            else None
        )

    def finishes(self, job: int, run: Run | None = None) -> Floats:
        for each in (run, self.as_is):
            if each and job in each.finishes:
                return each.finishes[job]
        return np.asarray(self._finishes_alone(job))

    def run(
        self,
        rows: Sequence[PlanRow],
        jobs: Sequence[int] = (),
        due: Mapping[int, float] | None = None,
        keeps_amounts: bool = False,
        until: float = math.inf,
    ) -> Run:
        """Of `jobs`, those that the rows touch, and their groups. `due` is where shortfalls are measured."""
        staff, workforce, n_jobs = self.staff, self.workforce, len(self.staff.jobs)
        touched = [*jobs, *(staff.numbers[row.job_id] for row in rows)]
        touched += [job for row in rows for job in staff.jobs_of.get(row.contributor_id or "", ())]
        is_active = np.isin(staff.groups, staff.groups[touched])
        active = staff.in_order[is_active[staff.in_order]]
        workforce.fill(active)

        tasks_left, share_left = staff.tasks_left.copy(), self._shares_left.copy()
        for row in rows:
            if not math.isnan(row.tasks_to_do):
                job = staff.numbers[row.job_id]
                tasks_left[job], share_left[job] = row.tasks_to_do, row.share_left
        effort, due_cells = np.zeros((n_jobs, N_PATHS)), np.zeros(n_jobs)
        effort[active] = tasks_left[active, None] * self._stretches[active]
        for job, moment in (due or {}).items():
            due_cells[job] = self.due(job, moment)
        fewest = self.cells.at(self.cells.origin + 3600 * READ_HOURS) if keeps_amounts else 0
        planned = active[(staff.is_planned & staff.is_team)[active]]
        most = min(self.cells.at(until) + 1, self.cells.size)
        goals = Goals(active, planned, effort, share_left, due_cells, fewest, most)
        shape = (n_jobs, N_PATHS)
        ends = Ends(
            np.full(shape, self.cells.size - 1),
            np.ones(shape),
            np.zeros(shape),
            np.zeros(shape),
            np.zeros(shape, bool),
            np.zeros((*shape, self.cells.size) if keeps_amounts else (0, 0, 0), np.float32),
        )
        slots = workforce.slots(rows, is_active)
        n_parts = cores() if len(slots.job) > SLOTS_FOR_THREADS else 1

        def run_part(part: int) -> None:
            world = World(
                workforce.jobs,
                workforce.people,
                slots,
                goals,
                ends,
                *scratch(n_jobs, len(slots.job)),
            )
            work_through(world, N_PATHS * part // n_parts, N_PATHS * (part + 1) // n_parts)

        map_rows(run_part, range(n_parts))

        finishes: dict[int, Floats] = {}
        is_changed = ends.is_affected.any(axis=1) | (tasks_left != staff.tasks_left)
        for job in active[np.isfinite(tasks_left[active])].tolist():
            found = self._times(job, ends) if is_changed[job] else self._finishes_alone(job)
            if (before := staff.upstream[job]) in finishes:
                found = np.maximum(found, np.fmin(finishes[before], staff.alone[before].closes))
            finishes[job] = np.where(found > staff.alone[job].closes, np.inf, found)
        return Run(finishes, ends, effort)

    @cached_property
    def _shares_left(self) -> Floats:
        return np.nan_to_num([terms.share_left for terms in self.staff.terms], nan=1.0)

    @cached_property
    def _stretches(self) -> Floats:
        return np.array(
            [each.stretches()[self.order(job)] for job, each in enumerate(self.staff.alone)]
        )

    def _edges(self, job: int) -> tuple[int, Floats]:
        """The job's first cell, and the edges from there in hours since its own origin."""
        first = min(int(self.workforce.jobs.first_cell[job]), self.cells.size - 1)
        hours = (self.staff.alone[job].origin - self.cells.origin) / 3600
        return first, (self.cells.edges[first:] - hours).clip(min=0)

    def _times(self, job: int, ends: Ends) -> Floats:
        alone, order, (first, edges) = self.staff.alone[job], self.order(job), self._edges(job)
        steps, shares = np.empty(N_PATHS, np.int64), np.empty(N_PATHS)
        steps[order], shares[order] = (ends.cell[job] - first).clip(min=0), ends.share[job]
        hours, start = [], 0
        for part in alone.parts:
            paths = slice(start, start := start + len(part.stretch))
            hours.append(times_within(edges, part.clock, part.bursts, steps[paths], shares[paths]))
        moments = alone.origin + 3600 * np.concatenate(hours)[order]
        return np.where(moments > alone.closes, np.inf, moments)

    def distribution(self, job: int) -> Distribution:
        """As things stand, with its paths in their own order."""
        alone, run = self.staff.alone[job], self.as_is
        if not run:
            return alone
        own_order: Integers = self.order(job).argsort()
        if job in run.finishes:
            alone = alone._replace(joint_finishes=run.finishes[job][own_order])
        if not self.is_affected(job):
            return alone
        first, edges = self._edges(job)
        amounts, parts, start = run.ends.amounts[job, own_order, first:], [], 0
        for part in alone.parts:
            paths = slice(start, start := start + len(part.stretch))
            parts.append(part._replace(amounts=np.ascontiguousarray(amounts[paths].T), edges=edges))
        return alone._replace(parts=parts)

    def is_affected(self, job: int) -> bool:
        return bool(self.as_is and self.as_is.ends.is_affected[job].any())


def _due(staff: Staff, cells: Cells, job: int, moment: float) -> float:
    """In cells, of which the last counts by the job's working time in it."""
    cell, alone = min(cells.at(moment), cells.size - 1), staff.alone[job]
    start, end = cells.edges[cell : cell + 2] + (cells.origin - alone.origin) / 3600
    hours = np.array([start, (moment - alone.origin) / 3600, end])
    if end - start > 1 and end <= FUTURE_HOURS:
        passed = np.cumsum(np.append(0, alone.parts[0].clock[: max(int(end), 0)] + 1e-9))
        hours = np.interp(hours, np.arange(len(passed)), passed)
    return cell + float(np.clip((hours[1] - hours[0]) / (hours[2] - hours[0] + 1e-300), 0, 1))
