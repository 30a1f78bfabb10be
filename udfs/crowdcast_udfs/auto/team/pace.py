"""Each person's tasks an hour on the job, and how the whole job's output moves from day to day."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.team.membership import Membership
from crowdcast_udfs.auto.team.shifts import Shifts
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Entries, Workdays
from crowdcast_udfs.auto.timeline import THURSDAY
from crowdcast_udfs.kernels.compiler import helper

MAX_OTHER_JOBS = 32
PRIOR_HOURS = 2.0  # of a person's own work on the job, before it outweighs what was expected
DAY_SPREAD = 0.13  # the prior for how far a day's output strays, which fades as days are seen
# The job's level is a mean of its days. Whichever memory predicted them best counts most.
HALF_LIVES = np.array([0.7, 2.5, 8.0, 30.0])  # working days
HALF_LIFE_PRIOR = np.array([0.02, 0.13, 0.4, 0.45])


class Pace(NamedTuple):
    tasks_an_hour: Floats  # by person, at today's level
    level_doubt: float  # the relative error of that level
    day_spread: float  # shared by all on a day
    person_spread: float
    n_days: float  # of work on the job


@helper
def _speed_elsewhere(entries: Entries) -> Floats:
    """Each person's pace on their other jobs, relative to the colleagues on them."""
    n_people = len(entries.starts) - 1
    jobs, n_jobs, slot = np.zeros(MAX_OTHER_JOBS, np.int64), 0, 0
    tasks, hours = np.zeros((n_people, MAX_OTHER_JOBS)), np.zeros((n_people, MAX_OTHER_JOBS))
    for person in range(n_people):
        for n in range(entries.starts[person + 1] - 1, entries.starts[person] - 1, -1):
            if entries.tasks[n] > 0 or entries.main_job[n] < 0:
                continue
            if slot >= n_jobs or jobs[slot] != entries.main_job[n]:
                slot = 0
                while slot < n_jobs and jobs[slot] != entries.main_job[n]:
                    slot += 1
            if slot < MAX_OTHER_JOBS:
                jobs[slot], n_jobs = entries.main_job[n], max(n_jobs, slot + 1)
                tasks[person, slot] += entries.all_tasks[n]
                hours[person, slot] += entries.hours[n]
    done, spent = np.full(n_people, PRIOR_HOURS), np.full(n_people, PRIOR_HOURS)
    for slot in range(n_jobs):
        usual = tasks[:, slot].sum() / hours[:, slot].sum()
        for person in range(n_people):
            done[person] += tasks[person, slot] / usual
            spent[person] += hours[person, slot]
    speeds: Floats = done / spent
    return speeds


@helper
def _expected_hours(work: Workdays, shifts: Shifts, members: Membership, shares: Floats) -> Floats:
    """The job's part of a usual day, for each day worked; so shorter days show as a lower level."""
    expected = work.job_hours.copy()
    for person in range(len(work.today)):
        for day in range(work.today[person]):
            if shifts.weights[person, day] > 0 and shares[person, day] > 0:
                usual = shifts.hours[person, (work.first_date + day + THURSDAY) % 7]
                expected[person, day] *= usual / work.hours[person, day]
                if day >= members.switches_from[person] and work.tasks[person, day] > 0:
                    expected[person, day] = usual * members.share[person]
    return expected


@helper
def _level(index: Floats, weight: Floats) -> tuple[float, float, float]:
    """Today's level, its relative error, and the relative variance of a day about it."""
    levels, doubts, errors = (
        np.zeros(len(HALF_LIVES)),
        np.zeros(len(HALF_LIVES)),
        np.zeros(len(HALF_LIVES)),
    )
    n_days = 0.0
    for memory in range(len(HALF_LIVES)):
        total, seen, squares, n_days = 0.0, 0.0, 0.0, 0.0
        for day in range(N_PAST_DAYS):
            if weight[day] > 0:
                if seen > 0:
                    surprise = 2 * (index[day] - total / seen) / (index[day] + total / seen)
                    trust = weight[day] * min(seen, 1)
                    errors[memory] += trust * surprise**2
                    n_days += trust
                decay = 0.5 ** (weight[day] / HALF_LIVES[memory])
                total = decay * total + weight[day] * index[day]
                seen = decay * seen + weight[day]
                squares = decay**2 * squares + weight[day]
        levels[memory], doubts[memory] = total / seen, min(squares / seen**2, 4)
    prior_days = 4 * np.exp(-n_days / 6)
    level, doubt, variance, belief = 0.0, 0.0, 0.0, 0.0
    least = errors.min() + prior_days * DAY_SPREAD**2
    for memory in range(len(HALF_LIVES)):
        error = errors[memory] + prior_days * DAY_SPREAD**2
        chance = HALF_LIFE_PRIOR[memory] * (least / error) ** ((n_days + prior_days) / 2)
        level += chance * levels[memory]
        doubt += chance * doubts[memory]
        variance += chance * error / (n_days + prior_days)
        belief += chance
    return level / belief, (variance * doubt) ** 0.5 / belief, variance / belief


@helper
def learn_pace(
    entries: Entries, work: Workdays, shifts: Shifts, members: Membership, shares: Floats
) -> Pace:
    n_people = len(work.today)
    if work.tasks.sum() == 0:
        return Pace(np.zeros(n_people), 1.0, 1.0, 1.0, 0.0)
    hours, expected = _expected_hours(work, shifts, members, shares), _speed_elsewhere(entries)
    speed, index, capacity = expected.copy(), np.zeros(N_PAST_DAYS), np.zeros(N_PAST_DAYS)
    # A person's speed and a day's level are each judged given the other.
    for turn in range(3):
        for day in range(N_PAST_DAYS):
            capacity[day] = 0
            for person in range(n_people):
                capacity[day] += speed[person] * hours[person, day]
            index[day] = work.tasks[:, day].sum() / capacity[day] if capacity[day] > 0 else 0
        prior = PRIOR_HOURS * work.tasks.sum() / capacity.sum()
        for person in range(n_people if turn < 2 else 0):
            # The unnamed are a group, whose pace has nothing to do with a person's.
            offered = pull = prior if person < n_people - 1 else 1e-6 * prior
            for day in range(N_PAST_DAYS):
                offered += hours[person, day] * index[day]
            speed[person] = (work.tasks[person].sum() + pull * expected[person]) / offered

    weight, misfit, freedom, crowding = np.zeros(N_PAST_DAYS), 0.0, 0.0, 0.0
    for day in range(N_PAST_DAYS):
        whole_day, present = 0.0, 0
        for person in range(n_people):
            if hours[person, day] > 0:
                usual = shifts.hours[person, (work.first_date + day + THURSDAY) % 7]
                whole_day += speed[person] * usual * (members.share[person] or 1.0)
                present += 1
        if present:
            weight[day] = min(1.5 * capacity[day] / whole_day, 1) * (present + 1) / (present + 2)
            for person in range(n_people):
                if hours[person, day] > 0:
                    usual = speed[person] * hours[person, day] * index[day]
                    misfit += (
                        weight[day]
                        * present
                        * usual
                        * (work.tasks[person, day] / usual - 1) ** 2
                        / (capacity[day] * index[day])
                    )
            freedom += weight[day] * (present - 1)
            crowding += weight[day] / present
    n_days, heaviest = weight.sum(), max(weight.max(), 0.67)
    level, doubt, variance = _level(index, weight / heaviest)
    personal = (misfit + variance) / (freedom + 1)
    shared = max(variance - personal * crowding / n_days, 0)
    return Pace(speed * level, doubt, shared**0.5, min(personal**0.5, 1.5), n_days / heaviest)
