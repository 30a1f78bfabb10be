"""One predictive distribution for each job: paths from both models, in the shares that it earns."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Singles
from crowdcast_udfs.auto.crowd import network
from crowdcast_udfs.auto.crowd.features import (
    JOB_FEATURES,
    ROSTER_LOOKAHEAD,
    STEP_FEATURES,
    Description,
    describe,
)
from crowdcast_udfs.auto.draws import BURSTS, BUSY_SHARES, DRAWS, N_PATHS, UNEVENNESS
from crowdcast_udfs.auto.fitted import Coefficients, coefficients
from crowdcast_udfs.auto.paths import Paths, effort_by, finish_times, totals_by
from crowdcast_udfs.auto.situation import Record, Situation
from crowdcast_udfs.auto.team.roster import REGULARITY, Roster, learn_roster
from crowdcast_udfs.auto.team.simulation import expected_rates, simulate
from crowdcast_udfs.auto.team.week import week_prior
from crowdcast_udfs.auto.timeline import FUTURE_HOURS, Timeline, timeline

CROWD_FEATURES = {"job": JOB_FEATURES, "step": STEP_FEATURES}
_PLAIN_EVIDENCE = (*REGULARITY[: REGULARITY.index("unnamed_share")], "earlier_tail")
EVIDENCE = (*_PLAIN_EVIDENCE, "unnamed_and_uneven")
CHOICE_FEATURES = {"evidence": EVIDENCE}
_EVIDENCE_COLUMNS = [JOB_FEATURES.index(name) for name in _PLAIN_EVIDENCE]

# The deviation of the log of a planned job's pace from its predecessor's.
LIKE_ITS_TYPE, UNLIKE = 0.45, 0.9
UNSETTLED = 0.3  # the same, for a job in its first hours, which more people may yet join
STATED_WEEK = 1.5  # in log odds: who states a working week has a team
LAST_PUSH = 0.05  # of a day's work: with so little left, a team finishes before it goes home

_week_prior = cache(week_prior)


class Study(NamedTuple):
    """All that is learnt of one situation, before any path is drawn."""

    record: Record
    line: Timeline
    roster: Roster
    description: Description


class Distribution(NamedTuple):
    parts: list[Paths]
    origin: float  # the start of the cutoff's hour
    closes: float
    team_share: float = 0.0
    head_count: float = math.nan
    hours_per_task: float = math.nan
    study: Study | None = None  # none for the fallback
    joint_finishes: Floats | None = None  # where other jobs have a say in them

    def hours(self, moments: Floats) -> Floats:
        return np.fmin(moments - self.origin, self.closes - self.origin) / 3600

    def totals(self, moments: Floats) -> Floats:
        """Tasks from the cutoff to each moment, over moments x paths."""
        hours = self.hours(moments)
        return np.concatenate([totals_by(part, hours) for part in self.parts], axis=1)

    def finishes(self) -> Floats:
        """When each path meets the target; infinite if the job closes first."""
        if self.joint_finishes is not None:
            return self.joint_finishes
        moments = self.origin + 3600 * np.concatenate([finish_times(part) for part in self.parts])
        return np.where(moments > self.closes, np.inf, moments)

    def efforts(self, hours: Floats) -> Floats:
        """Paths x hours since the origin, as if the job never ran dry."""
        return np.concatenate([effort_by(part, hours) for part in self.parts])

    def stretches(self) -> Floats:
        return np.concatenate([part.stretch for part in self.parts])

    def clock(self, n_hours: int) -> Floats:
        """How work is expected to fall on the first hours, as a share of the first four weeks'."""
        clock = np.zeros(n_hours)
        for part in self.parts:
            clock += part.clock[:n_hours] * (
                len(part.stretch) / N_PATHS / (part.clock[:672].sum() + 1e-300)
            )
        return clock


def study(situation: Situation) -> Study:
    record, zone, workweek, timesheet, days_off = situation
    line = timeline(zone, record.seen_until, record.cutoff)
    roster = learn_roster(record, timesheet, days_off, line, _week_prior(workweek, bool(zone)))
    # A stated week binds the crowd's paths too, unless the log has overruled it.
    is_worked = (roster.week.is_worked > 0.5).astype(float) if workweek else np.ones(7)
    rates = expected_rates(roster, days_off, line, ROSTER_LOOKAHEAD)
    description = describe(record, days_off, line, is_worked, bool(zone), roster.regularity, rates)
    return Study(record, line, roster, description)


def evidence(job_features: Floats) -> Floats:
    """A group without names looks like one tireless person, so only its evenness can vouch for it."""
    unnamed, spread = (
        job_features[..., JOB_FEATURES.index(name)] for name in ("unnamed_share", "spread_of_days")
    )
    uneven = unnamed * np.interp(spread, np.log([0.22, 0.4]), [0, 1])
    return np.concatenate([job_features[..., _EVIDENCE_COLUMNS], uneven[..., None]], axis=-1)


def team_shares(job_features: Floats, states_its_week: Floats) -> Floats:
    """How much of each forecast the team's model gets. Clear evidence gives it all, or none."""
    fitted = coefficients("choice", CHOICE_FEATURES)
    score = (evidence(job_features) * fitted["weights"]).sum(axis=-1) + fitted["bias"]
    share = 0.5 + 0.7 * np.tanh((score + STATED_WEEK * states_its_week) / 2)
    return np.asarray(np.where(np.abs(share - 0.5) > 0.4, share > 0.5, share))


def distributions(situations: Sequence[Situation], closes: Sequence[float]) -> list[Distribution]:
    studies = [study(situation) for situation in situations]
    shares = team_shares(
        np.array([each.description.job for each in studies]),
        np.array([bool(each.workweek) for each in situations]),
    )
    n_team = [
        round(share * N_PATHS) if share > 0 and each.roster.tasks.any() else 0
        for share, each in zip(shares.tolist(), studies, strict=True)
    ]
    crowds = iter(
        crowd_paths(
            [each for each, n in zip(studies, n_team, strict=True) if n < N_PATHS],
            coefficients("crowd", CROWD_FEATURES),
        )
    )
    out = []
    for situation, each, n, closing in zip(situations, studies, n_team, closes, strict=True):
        parts = [team_paths(situation, each, n)] if n else []
        parts += [_first(next(crowds), N_PATHS - n)] if n < N_PATHS else []
        head_count = each.roster.head_count if 2 * n > N_PATHS else math.nan
        origin = each.record.cutoff // 3600 * 3600
        out.append(
            Distribution(
                parts,
                origin,
                closing,
                n / N_PATHS,
                head_count,
                each.description.hours_per_task,
                each,
            )
        )
    return out


def level_doubt(each: Study) -> float:
    """The deviation of the log of a team's pace."""
    if each.record.tasks_done == 0:
        return LIKE_ITS_TYPE if each.record.follows_its_type else UNLIKE
    unsettled = UNSETTLED * math.exp(-each.roster.pace.n_days / 2)
    return math.hypot(1.2 * each.roster.pace.level_doubt, unsettled)


def team_paths(situation: Situation, each: Study, n_paths: int) -> Paths:
    record, line, roster, _ = each
    rates = expected_rates(roster, situation.days_off, line, FUTURE_HOURS)
    amounts = simulate(roster, line, rates, level_doubt(each), n_paths, DRAWS)
    push = LAST_PUSH * min(rates[:336].sum() / 10 / max(record.tasks_left, 1), 1)
    unevenness = roster.shifts.unevenness / max(roster.head_count, 1) ** 0.5
    bursts = np.abs(UNEVENNESS[:5] - unevenness).argmin()
    return _paths(record, line, amounts, rates, bursts)._replace(
        stretch=np.full(n_paths, 1 - push if push > 0 else 1.0)
    )


def crowd_paths(studies: Sequence[Study], fitted: Coefficients) -> list[Paths]:
    if not studies:
        return []
    weights = {name: each.astype(np.float32) for name, each in fitted.items()}
    job, steps, log_base, gate_base, is_open = (
        np.array([each.description[field] for each in studies], np.float32) for field in range(5)
    )
    by_step, at_end = network.outputs(np, weights, job, steps)
    amounts, stretch, tail = network.sample(
        np, by_step, at_end, log_base, gate_base, is_open, network.NOISE
    )
    found = [
        _paths(
            each.record,
            each.line,
            amounts[row],
            each.description.clock,
            4 + np.abs(BUSY_SHARES[4:] - each.description.busy_share).argmin(),
        )._replace(stretch=stretch[row].astype(float), tail=tail[row].astype(float))
        for row, each in enumerate(studies)
    ]
    return [_like_earlier_jobs(paths, each) for paths, each in zip(found, studies, strict=True)]


def _like_earlier_jobs(paths: Paths, each: Study) -> Paths:
    """Before its first task, how long its type's last jobs took says more than the network can."""
    trust = each.description.job[JOB_FEATURES.index("earlier_trust")]
    if each.record.tasks_done > 0 or trust < 0.5:
        return paths
    hours = each.description.usual_hours + paths.edges[0]
    closed_hours = np.searchsorted(np.cumsum(paths.clock > 0), int(hours) + 1) - int(hours)
    effort = effort_by(paths, np.array([hours + closed_hours]))[:, 0]
    speed_up = np.median(paths.stretch * paths.tasks_left / (effort + 1e-9))
    return paths._replace(amounts=paths.amounts * np.float32(np.clip(speed_up, 0.05, 20)))


def even_pace(situation: Situation, closes: float) -> Distribution:
    """The fallback: the job's mean pace so far, give or take a factor of e."""
    record = situation.record
    line = timeline("", record.seen_until, record.cutoff)
    rate = (record.tasks_done + 1) / (max(record.seen_until - record.launch, 0) / 3600 + 1)
    amounts = (rate * np.diff(line.edges)[:, None] * np.exp(DRAWS.normal[0] - 0.5)).astype(
        np.float32
    )
    paths = _paths(record, line, amounts, np.ones(FUTURE_HOURS), 4)
    return Distribution(
        [paths], record.cutoff // 3600 * 3600, closes, hours_per_task=record.hours_per_task
    )


def _paths(
    record: Record, line: Timeline, amounts: Singles, clock: Floats, bursts: int | np.intp
) -> Paths:
    left = math.inf if math.isnan(record.tasks_left) else record.tasks_left
    no_tail = np.ones(amounts.shape[1])
    return Paths(
        amounts, no_tail, no_tail, line.edges, clock, BURSTS[bursts], DRAWS.uniform[-1], left
    )


def _first(paths: Paths, n: int) -> Paths:
    return paths._replace(
        amounts=np.ascontiguousarray(paths.amounts[:, :n]), stretch=paths.stretch[:n]
    )
