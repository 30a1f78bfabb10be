"""Lay a pool's staff out as arrays, and turn the rows of a plan into slots."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from crowdcast_udfs.arrays import Integers
from crowdcast_udfs.auto.distribution import level_doubt
from crowdcast_udfs.auto.draws import DRAWS, N_PATHS, as_normal
from crowdcast_udfs.planning.alignment import own_draws
from crowdcast_udfs.planning.arrays import HIRE, MOVE, NOWHERE, OWN, REMOVAL, Jobs, People, Slots
from crowdcast_udfs.planning.cells import Cells
from crowdcast_udfs.planning.crews import GROUP, hours_at_work, job_open_shares
from crowdcast_udfs.planning.habits import newcomer_paces
from crowdcast_udfs.planning.staff import Staff
from crowdcast_udfs.planning.terms import PlanRow

FIT_DOUBT = 0.12  # the deviation of the log of a newcomer's pace, even where all people are alike
UNKNOWN_DAY = 8.0  # hours

Slot = tuple[int, int, int, float, int, int]


class Workforce:
    def __init__(self, staff: Staff, cells: Cells, order: Callable[[int], Integers]) -> None:
        self.staff, self.cells, self.order = staff, cells, order
        self.names = sorted(staff.jobs_of)
        self.persons = {name: person for person, name in enumerate(self.names)}
        self._crews = {
            job: np.array([self.persons[name] for name in crew.names], np.int64)
            for job, crew in staff.crews.items()
        }
        self._languages = _codes(terms.language for terms in staff.terms)
        self.people, self._usual = self._people()
        self._is_filled = np.zeros(len(staff.jobs), bool)

    def typical(self, job: int) -> int:
        return len(self.names) + job

    def _people(self) -> tuple[People, np.ndarray]:
        staff, n_real, n_jobs = self.staff, len(self.names), len(self.staff.jobs)
        hours = np.ones((n_real + n_jobs, self.cells.size))
        day_hours, speed = np.full(n_real + n_jobs, UNKNOWN_DAY), np.ones(n_real + n_jobs)
        language = np.concatenate([np.zeros(n_real, np.int64), self._languages])
        pace = np.zeros((n_real + n_jobs, n_jobs), np.float32)
        for job, crew in staff.crews.items():
            persons, study = self._crews[job], staff.alone[job].study
            assert study
            pace[persons, job] = crew.pace
            # What is known of a person comes from the first of their jobs.
            if chosen := [n for n, name in enumerate(crew.names) if staff.jobs_of[name][0] == job]:
                days_off, week = (
                    staff.pool.members[job].situation.days_off,
                    crew.by_day[chosen, -7:],
                )
                hours[persons[chosen]] = hours_at_work(
                    crew, chosen, study.roster, days_off, self.cells
                )
                day_hours[persons[chosen]] = (week**2).sum(axis=1) / (
                    week.sum(axis=1) + 1e-9
                ) + 1e-9
                speed[persons[chosen]] = crew.pace[chosen] / crew.typical_pace
                language[persons[chosen]] = self._languages[job]

        is_named = np.array([not name.startswith(GROUP) for name in self.names], bool)
        regulars = [self._crews[job] for job in staff.crews if staff.is_team[job]]
        everyone = np.unique(np.concatenate([np.zeros(0, np.int64), *regulars]))
        usual = np.ones((n_jobs, self.cells.size))
        for job in staff.jobs:
            typical = self.typical(job)
            if job in staff.crews:
                persons, crew = self._crews[job], staff.crews[job]
                usual[job] = (crew.share * crew.pace) @ hours[persons]
            if not staff.is_team[job]:  # more people in a crowd bring that much more of its work
                usual[job] += not usual[job].any()
                hours[typical], pace[typical, job] = usual[job], 1
            elif len(
                alike := next(
                    (each[is_named[each]] for each in (persons, everyone) if is_named[each].any()),
                    (),
                )
            ):
                hours[typical], day_hours[typical] = (
                    hours[alike].mean(axis=0),
                    day_hours[alike].mean(),
                )
            else:
                hours[typical] = 0

        crew_jobs = list(map(staff.calls_on, self.names))
        people = People(
            np.ascontiguousarray(hours.T, np.float32),
            day_hours,
            speed,
            language,
            pace,
            np.cumsum([0, *map(len, crew_jobs), *[0] * n_jobs]),
            np.array([job for jobs in crew_jobs for job in jobs], np.int64),
            newcomer_paces(staff.pool.newcomers),
        )
        return people, usual.astype(np.float32)

    @cached_property
    def jobs(self) -> Jobs:
        """The large arrays are empty until `fill`."""
        staff, cells, n_jobs = self.staff, self.cells, len(self.staff.jobs)
        ranked = sorted(staff.in_order.tolist(), key=lambda job: staff.priorities[job])
        return Jobs(
            np.zeros((n_jobs, N_PATHS, cells.size), np.float32),
            self._usual,
            np.ones((n_jobs, cells.size), np.float32),
            np.ones((n_jobs, N_PATHS)),
            np.ones((n_jobs, N_PATHS)),
            np.array(
                [staff.crews[job].typical_pace if job in staff.crews else 0.0 for job in staff.jobs]
            ),
            np.array([cells.at(member.situation.record.cutoff) for member in staff.pool.members]),
            np.array([cells.at(each.closes) for each in staff.alone]),
            staff.head_counts,
            staff.upstream,
            np.nan_to_num([terms.upstream_share_left for terms in staff.terms]),
            staff.priorities,
            np.array(
                [job for job in ranked if staff.is_team[job] and staff.priorities[job] < np.inf],
                np.int64,
            ),
            staff.is_team,
            staff.is_planned,
            self._languages,
            _codes(terms.job_type for terms in staff.terms),
            *staff.circles_and_helping,
        )

    @cached_property
    def _newcomer_doubt(self) -> float:
        """Where colleagues differ widely, so may the next."""
        teams = [crew for job, crew in self.staff.crews.items() if self.staff.is_team[job]]
        paces = [np.log(crew.pace[crew.rows < crew.n_named]) for crew in teams]
        squares = sum(each.var() * len(each) for each in paces if len(each))
        return math.hypot(
            FIT_DOUBT, math.sqrt(squares / max(sum(max(len(each) - 1, 0) for each in paces), 1))
        )

    def fill(self, jobs: Integers) -> None:
        for job in jobs[~self._is_filled[jobs]].tolist():
            alone, member, order = (
                self.staff.alone[job],
                self.staff.pool.members[job],
                self.order(job),
            )
            self.jobs.draws[job] = own_draws(member.terms.job_id, 1)
            if self.staff.tasks_left[job] > 0:
                efforts = alone.efforts(
                    self.cells.edges - (alone.origin - self.cells.origin) / 3600
                )
                self.jobs.alone[job] = np.diff(efforts)[order].clip(min=0)
                self.jobs.open_share[job] = job_open_shares(member.situation.days_off, self.cells)
                doubt = level_doubt(alone.study) if alone.study else 1.0
                unknown = self._newcomer_doubt * as_normal(own_draws(member.terms.job_id, 2))
                self.jobs.level[job] = np.exp(doubt * DRAWS.normal[0, order] + unknown)
        self._is_filled[jobs] = True

    @cached_property
    def _own_slots(self) -> tuple[Slots, Integers]:
        """In the order of their people; and for each a job of its group."""
        staff, slots, anchors = self.staff, [], []
        for job in staff.jobs:
            crew = staff.crews.get(job)
            if not (staff.is_team[job] or (crew and crew.names)):
                slots.append((OWN, self.typical(job), job, 1.0, 0, 0))
                anchors.append(job)
            for name, share in zip(crew.names, staff.shares[job], strict=True) if crew else ():
                is_idle = staff.is_team[job] and (
                    staff.is_planned[job] or (staff.tasks_left[job] == 0 and staff.has_stopped[job])
                )
                if not is_idle or staff.jobs_of[name][0] == job:
                    slots.append(
                        (OWN, self.persons[name], NOWHERE if is_idle else job, share, 0, 0)
                    )
                    anchors.append(job)
        order = sorted(range(len(slots)), key=lambda n: slots[n][1])
        return _slots([slots[n] for n in order]), np.array(anchors, np.int64)[order]

    def slots(self, rows: Sequence[PlanRow], is_active: np.ndarray) -> Slots:
        own, anchors = self._own_slots
        planned = _slots(sorted(slot for row in rows if (slot := self._slot(row))))
        return Slots._make(
            np.concatenate([ours[is_active[anchors]], theirs])
            for ours, theirs in zip(own, planned, strict=True)
        )

    def _slot(self, row: PlanRow) -> Slot | None:
        job = self.staff.numbers[row.job_id]
        cells = self.cells.on(row.first_day), self.cells.on(row.last_day + 1)
        if row.contributor_id in self.persons:
            return MOVE, self.persons[row.contributor_id], job, row.share, *cells
        # Someone who is on none of the pool's jobs counts as one typical person.
        people, n_heads = (
            row.share * (1 if row.contributor_id else row.people),
            self.staff.head_counts[job],
        )
        if people < 0:
            return REMOVAL, 0, job, -people, *cells
        if people > 0 and not math.isnan(n_heads):
            return (
                HIRE,
                self.typical(job),
                job,
                people / (1 if self.staff.is_team[job] else n_heads),
                *cells,
            )
        return None


def _slots(rows: Sequence[Slot]) -> Slots:
    kind, person, job, weight, first, end = np.array(rows, float).reshape(-1, 6).T
    whole = np.array([kind, person, job, first, end], np.int64, order="C")
    return Slots(whole[0], whole[1], whole[2], weight.copy(), whole[3], whole[4])


def _codes(names: Iterable[str | None]) -> Integers:
    numbers: dict[str, int] = {}
    return np.array(
        [numbers.setdefault(name, len(numbers)) if name else -1 for name in names], np.int64
    )
