"""Who comes on which weekday, given that the team works, and who is away just now."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.team.week import WORKED, Week
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Workdays
from crowdcast_udfs.auto.timeline import THURSDAY
from crowdcast_udfs.kernels.compiler import helper

# The kinds of person: how often they come on one of their weekdays, the chance that a weekday
# is one of theirs, and how common the kind is before the team's own record is seen.
COMES = np.array([0.999, 0.95, 0.85, 0.6, 0.35, 0.12, 0.95, 0.8])
KEEPS_WEEKDAY = np.array([0.995, 0.995, 0.99, 0.99, 0.99, 0.99, 0.6, 0.6])
KIND_PRIOR = np.array([0.1, 0.45, 0.17, 0.09, 0.04, 0.03, 0.08, 0.04])
PRIOR_PEOPLE = 3.0
OFF_DAY_VISITS = 0.01

SHORTEST_LEAVE = 8  # days between two days of work
LEAVE_SHARE, LEAVE_PRIOR_DAYS = 0.03, 80
SPOTLESS_TEAMS, USUAL_ATTENDANCE = 0.1, 0.95
GOES_AWAY = 0.025  # the chance, on any working day, of the start of an absence
# The share of absences that last over so many days: sickness, leave, and leaving for good.
_DAYS = np.arange(400)
STILL_AWAY = (
    0.45 * np.exp(-_DAYS / 2.5) + 0.47 * np.exp(-((_DAYS / 10) ** 2)) + 0.08 * np.exp(-_DAYS / 200)
)


class Attendance(NamedTuple):
    chance: Floats  # people x weekdays
    reliability: Floats  # the chance of coming on one of their own weekdays
    is_away: Floats  # the chance that the days just missed are part of a longer absence
    days_away: Floats
    leave_share: float
    is_spotless: float  # the chance that nobody is ever away unless the calendar says so


@helper
def _count_days(work: Workdays, shares: Floats, week: Week) -> tuple[Floats, float]:
    """Days missed and attended, by person and weekday; and the days lost to leave."""
    counts = np.zeros((2, len(work.today), 7))
    on_leave = 0.0
    for person in range(len(work.today)):
        last = -1
        for day in range(work.today[person] + 1):
            attended = work.hours[person, day] > 0
            if not attended and day < work.today[person]:
                continue
            for missed in range(last + 1, day if last >= 0 else 0):
                if week.days[missed] == WORKED and shares[person, missed] > 0:
                    if day - last <= SHORTEST_LEAVE - 1:
                        counts[0, person, (work.first_date + missed + THURSDAY) % 7] += 1
                    elif attended:
                        on_leave += 1
            # The first day is no evidence: without it the person would not be known.
            counts[1, person, (work.first_date + day + THURSDAY) % 7] += attended * (
                1 if last >= 0 else 0.5
            )
            last = day
    return counts, on_leave


@helper
def _is_spotless(counts: Floats) -> float:
    """A weekday that someone never works is no missed day."""
    if (counts[0] * counts[1]).sum() > 0:
        return 0.0
    if_usual = (1 - SPOTLESS_TEAMS) * USUAL_ATTENDANCE ** counts[1].sum()
    return float(SPOTLESS_TEAMS / (SPOTLESS_TEAMS + if_usual))


@helper
def learn_attendance(work: Workdays, shares: Floats, week: Week) -> Attendance:
    counts, on_leave = _count_days(work, shares, week)
    is_spotless = 0.0 if on_leave or week.empty_share > 0.01 else _is_spotless(counts)
    leave_share = (on_leave + (1 - is_spotless) * LEAVE_SHARE * LEAVE_PRIOR_DAYS) / (
        on_leave + counts.sum() + LEAVE_PRIOR_DAYS
    )
    n_people, n_kinds = len(work.today), len(COMES)
    # On a weekday with only a few on duty, such as a Saturday, it is less likely to be anyone's.
    usual = (counts[1].sum() + 1) / (counts.sum() + 1)
    staffing = np.ones(7)
    for weekday in range(7):
        seen = (counts[1, :, weekday].sum() + usual) / (counts[:, :, weekday].sum() + 1)
        staffing[weekday] = min(seen / usual / 0.75, 1)

    likelihood = np.ones((n_people, n_kinds))
    is_theirs = np.zeros((n_people, n_kinds, 7))
    for person in range(n_people):
        for weekday in range(7):
            missed, attended = int(counts[0, person, weekday]), counts[1, person, weekday]
            if_not = OFF_DAY_VISITS**attended
            for kind in range(n_kinds):
                keeps = KEEPS_WEEKDAY[kind] * staffing[weekday]
                if_theirs = keeps * COMES[kind] ** int(attended) * (1 - COMES[kind]) ** missed
                either = if_theirs + (1 - keeps) * if_not
                likelihood[person, kind] *= either
                is_theirs[person, kind, weekday] = if_theirs / either

    # Each person is shrunk toward the kinds that this team turns out to have.
    common, belief = KIND_PRIOR.copy(), np.zeros((n_people, n_kinds))
    for _ in range(4):
        seen_kinds = PRIOR_PEOPLE * KIND_PRIOR
        for person in range(n_people):
            total = 1e-300
            for kind in range(n_kinds):
                total += common[kind] * likelihood[person, kind]
            for kind in range(n_kinds):
                belief[person, kind] = common[kind] * likelihood[person, kind] / total
                seen_kinds[kind] += belief[person, kind]
        common = seen_kinds

    out = Attendance(
        np.zeros((n_people, 7)),
        np.zeros(n_people),
        np.zeros(n_people),
        np.zeros(n_people),
        leave_share,
        is_spotless,
    )
    for person in range(n_people):
        for kind in range(n_kinds):
            out.reliability[person] += belief[person, kind] * COMES[kind]
            for weekday in range(7):
                out.chance[person, weekday] += (
                    belief[person, kind] * COMES[kind] * is_theirs[person, kind, weekday]
                )
        by_chance, starts, first_missed = 1.0, 0.0, N_PAST_DAYS
        day = work.today[person]
        while day >= 0 and work.hours[person, day] == 0:
            if day < work.today[person] and week.days[day] == WORKED and shares[person, day] > 0:
                expected = out.chance[person, (work.first_date + day + THURSDAY) % 7]
                by_chance *= 1 - expected
                if expected > 0.2:
                    starts, first_missed = GOES_AWAY, day
            day -= 1
        if starts:
            out.days_away[person] = work.today[person] - 1 - first_missed
            away = starts * STILL_AWAY[int(out.days_away[person])]
            out.is_away[person] = away / (away + by_chance)
        for weekday in range(7):
            if counts[1, person, weekday] > 0:
                out.chance[person, weekday] += is_spotless * (1 - out.chance[person, weekday])
    return out
