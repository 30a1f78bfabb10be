"""How long each person works on a day that they come, and at which hours."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.team.week import SHORTEST_PAUSE
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Entries, Workdays
from crowdcast_udfs.auto.timeline import THURSDAY
from crowdcast_udfs.kernels.compiler import helper

HALF_LIFE = 12.0  # days
USUAL_DAY = 6.0  # hours, for a team that has yet to work a whole one
ERRATIC = 0.7  # the prior spread of a person's hours from day to day, as a share of their mean


class Shifts(NamedTuple):
    hours: Floats  # people x weekdays
    shape: Floats  # people x weekdays x hours of their day; each day sums to 1
    mean_hours: Floats
    spread: Floats  # of a person's hours a day, relative to the mean
    n_days: Floats  # whole days worked
    weights: Floats  # people x past days: 0 for a day that was not an ordinary one
    unevenness: float  # of one person's hour, relative to its expectation


@helper
def _day_weights(work: Workdays, shares: Floats) -> Floats:
    """Whole, ordinary days count, and recent ones more. Work often starts or stops in mid-day."""
    weights, recency = (
        np.zeros(work.hours.shape),
        np.exp2((np.arange(N_PAST_DAYS) - N_PAST_DAYS) / HALF_LIFE),
    )
    for person in range(len(work.today)):
        longest, last = work.hours[person, : work.today[person]].max(), -N_PAST_DAYS
        for day in range(work.today[person] + 1):
            if work.hours[person, day] > 0:
                is_after_a_gap = day - last > SHORTEST_PAUSE
                if day < work.today[person] and not (
                    is_after_a_gap and work.hours[person, day] < 0.8 * longest
                ):
                    weights[person, day] = recency[day] * max(shares[person, day] ** 2, 0.01)
                if is_after_a_gap and last >= 0 and work.hours[person, last] < 0.8 * longest:
                    weights[person, last] = 0
                last = day
    return weights


@helper
def learn_shifts(entries: Entries, work: Workdays, shares: Floats) -> Shifts:
    n_people, weights = len(work.today), _day_weights(work, shares)
    seen, profile = np.zeros((n_people, 7)), np.zeros((n_people, 7, 24))
    mean_hours, spread, n_days = np.zeros(n_people), np.zeros(n_people), np.zeros(n_people)
    team_profile, team_days = np.zeros(24), 0.0
    weekday_excess, weekday_days = np.zeros(7), np.zeros(7)
    for person in range(n_people):
        for n in range(entries.starts[person], entries.starts[person + 1]):
            date, hour = divmod(entries.local_hour[n] - work.day_start[person], 24)
            day = date - work.first_date
            # By tasks and not by time, which counts a lunch break in the hour after it.
            hours = work.hours[person, day] * entries.all_tasks[n] / work.all_tasks[person, day]
            profile[person, (date + THURSDAY) % 7, hour] += weights[person, day] * hours
            team_profile[entries.local_hour[n] % 24] += weights[person, day] * hours
        team_days += weights[person].sum()
        mean_hours[person] = profile[person].sum() / max(weights[person].sum(), 1e-12)
        for day in range(N_PAST_DAYS):
            if weights[person, day] > 0:
                weekday = (work.first_date + day + THURSDAY) % 7
                relative = work.hours[person, day] / mean_hours[person]
                seen[person, weekday] += weights[person, day]
                n_days[person] += 1
                spread[person] += (relative - 1) ** 2
                weekday_excess[weekday] += relative - 1
                weekday_days[weekday] += 1
        doubt = 0.5 ** n_days[person]
        spread[person] = (
            (spread[person] + doubt * ERRATIC**2) / (max(n_days[person] - 1, 0) + doubt)
        ) ** 0.5
    if team_days == 0:
        team_days = 1.0
        first_hour = entries.local_hour[0] if entries.starts[-1] else 9
        for hour in range(8):
            team_profile[(first_hour + hour) % 24] = USUAL_DAY / 8

    hours_by_weekday, usual = np.zeros((n_people, 7)), np.zeros(24)
    for person in range(n_people):
        weight = seen[person].sum()
        for hour in range(24):
            if weight > 0:
                usual[hour] = profile[person, :, hour].sum() / weight
            else:
                usual[hour] = team_profile[(hour + work.day_start[person]) % 24] / team_days
        # A weekday has hours of its own only where the person is regular enough to show them.
        pull = (0.7 + 8 * spread[person]) * max(weight, 1e-9) / max(n_days[person], 1)
        # Colleagues' days rise and fall together, so many of them are little more evidence than one.
        doubt_days = 1 + 20 * (n_people - 1) * spread[person] ** 2
        for weekday in range(7):
            length = 1 + weekday_excess[weekday] / (weekday_days[weekday] + doubt_days)
            for hour in range(24):
                profile[person, weekday, hour] += pull * length * usual[hour]
            total = profile[person, weekday].sum()
            hours_by_weekday[person, weekday] = total / (seen[person, weekday] + pull)
            for hour in range(24):
                profile[person, weekday, hour] /= total

    misfit, size = 0.5, 2.0
    for person in range(n_people):
        for n in range(entries.starts[person], entries.starts[person + 1]):
            date, hour = divmod(entries.local_hour[n] - work.day_start[person], 24)
            if weights[person, date - work.first_date] > 0:
                day_tasks = work.all_tasks[person, date - work.first_date]
                expected = profile[person, (date + THURSDAY) % 7, hour]
                misfit += 8 * (entries.all_tasks[n] / day_tasks - expected) ** 2
                size += 8 * expected**2
    return Shifts(
        hours_by_weekday,
        profile,
        mean_hours,
        spread,
        n_days,
        weights,
        min((misfit / size) ** 0.5, 1.0),
    )
