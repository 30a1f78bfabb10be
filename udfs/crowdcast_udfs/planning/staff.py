"""Which of a pool's jobs belong to teams, who is on them, and which of them can affect each other."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.distribution import Distribution
from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.timeline import N_STEPS
from crowdcast_udfs.planning.crews import GROUP, Crew, crew_of
from crowdcast_udfs.planning.habits import circles_and_helping, connect
from crowdcast_udfs.planning.terms import Pool

STOPPED_DAYS = 1.5  # working days without any work


class Staff:
    """Jobs go by their place in the pool."""

    def __init__(self, pool: Pool, alone: Sequence[Distribution]) -> None:
        self.pool, self.alone = pool, list(alone)
        self.terms = [member.terms for member in pool.members]
        self.jobs = range(len(alone))
        self.numbers = {terms.job_id: job for job, terms in enumerate(self.terms)}
        records = [member.situation.record for member in pool.members]
        self.is_planned = np.array([record.tasks_done == 0 for record in records])
        self.tasks_left = np.nan_to_num(
            [record.tasks_left for record in records], nan=np.inf, posinf=np.inf
        )
        self.upstream = np.array(
            [self.numbers.get(terms.depends_on or "", -1) for terms in self.terms]
        )
        self.has_stopped = [
            bool(each.study and each.study.roster.week.empty_run >= STOPPED_DAYS) and not is_planned
            for each, is_planned in zip(alone, self.is_planned, strict=True)
        ]

        in_plans = {row.contributor_id for row in pool.plans}
        joined = {row.job_id for row in pool.plans if row.contributor_id}
        self.crews: dict[int, Crew] = {
            job: crew_of(each.study.roster, terms)
            for job, (each, terms) in enumerate(zip(alone, self.terms, strict=True))
            if each.study
            and len(terms.people) == len(each.study.roster.day_start) - 1
            and (
                each.team_share > 0
                or terms.shares_people
                or terms.job_id in joined
                or in_plans.intersection(terms.people)
            )
        }
        self.is_team = np.array([self._is_team(job) for job in self.jobs])
        self.head_counts = np.array([self._head_count(job) for job in self.jobs])
        for job, names in self.deserted.items():
            theirs = alone[self.jobs_of[names[0]][0]].parts[0]
            nothing = theirs._replace(
                amounts=np.zeros((N_STEPS, N_PATHS), np.float32),
                stretch=np.ones(N_PATHS),
                tail=np.ones(N_PATHS),
                tasks_left=self.tasks_left[job],
            )
            self.alone[job] = alone[job]._replace(parts=[nothing])

    def _is_team(self, job: int) -> bool:
        """A team's job that everyone has left may get people again."""
        crew, terms = self.crews.get(job), self.terms[job]
        if not (crew and terms.shares_people and terms.people):
            return False
        return self.alone[job].team_share > 0.5 or not (crew.names or self.is_planned[job])

    def _head_count(self, job: int) -> float:
        regulars = self.alone[job].head_count
        return (
            regulars if regulars > 0 else 0.0 if self.is_team[job] else self.terms[job].daily_people
        )

    @cached_property
    def jobs_of(self) -> dict[str, list[int]]:
        """By person: the teams' jobs first, running ones before planned ones, and those as they start."""
        found = defaultdict(list)
        for job in sorted(
            self.crews,
            key=lambda job: (
                not self.is_team[job],
                self.is_planned[job],
                self.tasks_left[job] == 0,
                len(self.chain(job)),
                self.pool.members[job].situation.record.cutoff,
                self.deadline(job),
            ),
        ):
            for name in self.crews[job].names:
                found[name].append(job)
        return found

    @cached_property
    def deserted(self) -> dict[int, list[str]]:
        """Jobs whose last people are all busy on others that will end. Those jobs wait for them."""
        found = {}
        for job, crew in self.crews.items():
            sheet = self.pool.members[job].situation.timesheet
            if (
                self.is_team[job]
                and not crew.names
                and self.tasks_left[job] > 0
                and sheet.tasks.any()
            ):
                is_late = sheet.hours_ago <= sheet.hours_ago[sheet.tasks > 0].min() + 168
                names = [
                    self.terms[job].people[n]
                    for n in np.unique(sheet.person[is_late & (sheet.tasks > 0)])
                ]
                now_on = [self.jobs_of.get(name, [job])[0] for name in names]
                if all(
                    each != job
                    and self.is_team[each]
                    and not self.is_planned[each]
                    and self.tasks_left[each] < np.inf
                    for each in now_on
                ):
                    found[job] = names
        return found

    def calls_on(self, name: str) -> list[int]:
        """The teams' jobs that a person turns to, in order."""
        own = [job for job in self.jobs_of[name] if self.is_team[job]]
        left = [job for job, names in self.deserted.items() if name in names]
        return sorted([*own, *left], key=lambda job: self.is_planned[job])

    def deadline(self, job: int) -> float:
        moment = self.pool.members[job].question.check_until
        return math.inf if math.isnan(moment) else moment

    @cached_property
    def shares(self) -> dict[int, Floats]:
        """Of each crew's time. Each job has judged that alone, but nobody works an hour twice."""
        started = [job for job in self.crews if self.is_team[job] and not self.is_planned[job]]
        totals = defaultdict[str, float](float)
        for job in started:
            for name, share in zip(self.crews[job].names, self.crews[job].share, strict=True):
                totals[name] += share
        found = {job: crew.share for job, crew in self.crews.items()}
        for job in started:
            found[job] = found[job] / np.maximum(
                [totals[name] for name in self.crews[job].names], 1
            )
        return found

    @cached_property
    def priorities(self) -> Floats:
        """A job is as urgent as any that waits for it."""
        found = np.nan_to_num([terms.priority for terms in self.terms], nan=np.inf, posinf=np.inf)
        for job in self.in_order[::-1]:
            if self.upstream[job] >= 0:
                found[self.upstream[job]] = min(found[self.upstream[job]], found[job])
        return np.asarray(found)

    @cached_property
    def in_order(self) -> Integers:
        """Each job after the one that it depends on, and otherwise by deadline."""
        return np.array(
            sorted(self.jobs, key=lambda job: (len(self.chain(job)), self.deadline(job)))
        )

    def chain(self, job: int) -> list[int]:
        """The jobs that it waits for, the first first, and then itself."""
        found = [job]
        while self.upstream[found[-1]] >= 0:
            found.append(int(self.upstream[found[-1]]))
        return found[::-1]

    @cached_property
    def _sharing(self) -> list[tuple[int, int]]:
        return [
            pair
            for name in self.jobs_of
            if not name.startswith(GROUP)
            for pair in pairwise(self.calls_on(name))
        ]

    @cached_property
    def circles_and_helping(self) -> tuple[Integers, Floats]:
        ids = [terms.job_id for terms in self.terms]
        sharing = [(ids[first], ids[second]) for first, second in self._sharing]
        return circles_and_helping(ids, sharing, self.pool.handovers)

    @cached_property
    def groups(self) -> Integers:
        """As things stand, jobs of different groups cannot affect each other."""
        teams = np.flatnonzero(self.is_team).tolist()
        links: list[tuple[object, object]] = [
            (job, up) for job, up in enumerate(self.upstream.tolist()) if up >= 0
        ]
        if len(teams) > 1:
            circles, helping = self.circles_and_helping
            waiting = [job for job in teams if self.is_planned[job]]
            waiting_types = {self.terms[job].job_type for job in waiting} - {None}
            waiting_circles = set(circles[waiting].tolist())
            has_priorities = np.isfinite(self.priorities[teams]).any()
            links += self._sharing
            for job in teams:
                if has_priorities:
                    links.append((job, "all"))
                if helping[job] > 0 or circles[job] in waiting_circles:
                    links.append((job, ("circle", circles[job])))
                if self.terms[job].job_type in waiting_types:
                    links.append((job, ("type", self.terms[job].job_type)))
        return connect(self.jobs, links)
