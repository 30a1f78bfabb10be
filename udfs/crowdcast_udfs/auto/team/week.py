"""Which weekdays the team works, and how often it closes on one of them."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Workdays
from crowdcast_udfs.auto.timeline import THURSDAY
from crowdcast_udfs.kernels.compiler import helper

# A week is a number whose bit d says that weekday d is worked.
EVERY_DAY = 127
_USUAL_WEEKS = {
    "01234": 0.66, "012345": 0.1, "60123": 0.07, "0123456": 0.08,
    "560123": 0.01, "12345": 0.01, "0123": 0.01, "56012": 0.005,
}  # fmt: skip

CLOSURES = 0.012  # the share of working days that a team takes off unlisted
CLOSURE_PRIOR_DAYS = 60
STRAY_WORK = 0.003  # the chance of work on a weekday that the team has off
OCCASIONAL = 0.04  # the chance that a weekday is worked only now and then
SHORTEST_PAUSE = 6  # so many empty days in a row say nothing of the week

WORKED, EMPTY, UNKNOWN = 1, 0, -1


class Week(NamedTuple):
    chances: Floats  # of each week
    is_worked: Floats  # the chance, by weekday
    opens: Floats  # by weekday: the chance of work on it, if it is worked
    days: Floats  # for each past day: WORKED, EMPTY or UNKNOWN
    empty_run: float  # working days in a row, up to yesterday, on which nobody worked
    empty_share: float


def week_prior(workweek: str, knows_weekdays: bool) -> Floats:
    def number(digits: str) -> int:
        return sum(1 << int(digit) for digit in digits)

    if workweek:
        prior = np.full(128, 1e-7)
        prior[number(workweek)] = 1
    elif knows_weekdays:
        prior = np.full(128, 4e-4)
        for digits, chance in _USUAL_WEEKS.items():
            prior[number(digits)] = chance
    else:
        prior = np.full(128, 1e-3)
        prior[EVERY_DAY] = 1
    prior[0] = 0
    return prior


@helper
def _team_days(work: Workdays, shares: Floats, is_member: Floats) -> Floats:
    """A day counts once it is over for someone who was free to work and had already begun."""
    days = np.full(N_PAST_DAYS, float(UNKNOWN))
    for person in range(len(work.today)):
        has_begun = False
        for day in range(N_PAST_DAYS if is_member[person] > 0 else 0):
            if work.hours[person, day] > 0:
                days[day], has_begun = WORKED, True
            elif has_begun and day < work.today[person] and shares[person, day] > 0:
                days[day] = max(days[day], EMPTY)
    return days


@helper
def learn_week(
    work: Workdays, shares: Floats, is_member: Floats, prior: Floats, round_the_clock: bool
) -> Week:
    days = _team_days(work, shares, is_member)
    counts = np.zeros((2, 7))
    for day in range(N_PAST_DAYS):
        start, end = day, day
        while days[day] == EMPTY and start > 0 and days[start - 1] == EMPTY:
            start -= 1
        while days[day] == EMPTY and end + 1 < N_PAST_DAYS and days[end + 1] == EMPTY:
            end += 1
        if days[day] != UNKNOWN and end - start + 1 < SHORTEST_PAUSE:
            counts[int(days[day]), (work.first_date + day + THURSDAY) % 7] += 1

    # A small team is now and then all away by chance.
    by_chance = 2 * CLOSURES + 0.12 ** max((is_member > 0).sum(), 1)
    if_off, if_on, is_occasional = np.zeros(7), np.zeros(7), np.zeros(7)
    for weekday in range(7):
        empty, worked = counts[EMPTY, weekday], counts[WORKED, weekday]
        if_off[weekday] = STRAY_WORK**worked
        occasional = OCCASIONAL * 0.4**worked * 0.6**empty
        if_on[weekday] = (
            occasional + (1 - OCCASIONAL) * (1 - by_chance) ** worked * by_chance**empty
        )
        is_occasional[weekday] = occasional / if_on[weekday]

    chances, is_worked = prior.copy(), np.zeros(7)
    chances[EVERY_DAY] *= 1000 if round_the_clock else 1
    for week in range(128):
        for weekday in range(7):
            chances[week] *= if_on[weekday] if week >> weekday & 1 else if_off[weekday]
    total = chances.sum()
    for week in range(128):
        chances[week] /= total
        for weekday in range(7):
            is_worked[weekday] += chances[week] * (week >> weekday & 1)

    closed, expected = 0.0, 0.0
    for weekday in range(7):
        regular = is_worked[weekday] * (1 - is_occasional[weekday])
        closed += regular * counts[EMPTY, weekday]
        expected += regular * (counts[EMPTY, weekday] + counts[WORKED, weekday])
    closures = (closed + CLOSURES * CLOSURE_PRIOR_DAYS) / (expected + CLOSURE_PRIOR_DAYS)
    opens = np.zeros(7)
    for weekday in range(7):
        seen = (counts[WORKED, weekday] + 0.8) / (
            counts[WORKED, weekday] + counts[EMPTY, weekday] + 2
        )
        opens[weekday] = is_occasional[weekday] * seen + (1 - is_occasional[weekday]) * (
            1 - closures
        )
        if counts[WORKED, weekday] + counts[EMPTY, weekday] == 0:
            opens[weekday] = 1 - closures

    empty_run, empty, working = 0.0, 0.0, 0.0
    for day in range(N_PAST_DAYS):
        usual = is_worked[(work.first_date + day + THURSDAY) % 7]
        if days[day] == WORKED:
            empty_run = 0.0
        elif days[day] == EMPTY:
            empty_run += usual * opens[(work.first_date + day + THURSDAY) % 7]
        if days[day] != UNKNOWN:
            empty = 0.85 * empty + (days[day] == EMPTY) * usual
            working = 0.85 * working + usual
    return Week(chances, is_worked, opens, days, empty_run, empty / (working + 1))
