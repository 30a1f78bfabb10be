"""Who is on the job, and with what share of their time."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.situation import PREDECESSOR, Record
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Entries, Workdays
from crowdcast_udfs.kernels.compiler import helper

FOLLOWS_SQUAD = 0.9  # the chance that someone not yet seen follows their colleagues to a new job
HABITUAL_SWITCHES = 0.15  # a day: such a person will come back to a job that they have left


class Membership(NamedTuple):
    share: Floats  # of the person's time on a day that they visit the job; 0 for a non-member
    visits: Floats  # the chance of a visit on a day that they come to work
    switches_from: Floats  # the day after their first on the job, for those who switch between jobs
    n_changes: float  # later days on which people joined or left; one in full if half the crew did


@helper
def _switches_a_day(entries: Entries, start: int, end: int) -> float:
    """How often a person goes back to the job that they had last left."""
    switches, hours, left = 0.0, 8.0, -2
    for n in range(start + 1, end):
        hours += entries.hours[n]
        if entries.main_job[n] != entries.main_job[n - 1]:
            switches += entries.main_job[n] == left
            left = entries.main_job[n - 1]
    return switches / hours * 8


@helper
def learn_membership(entries: Entries, work: Workdays, record: Record) -> Membership:
    n_people, has_started = len(work.today), record.tasks_done > 0
    share, visits, switches_from = np.zeros(n_people), np.ones(n_people), np.full(n_people, np.inf)
    launch_ago, latest_ago, predecessor_ago = -1, 1 << 30, 1 << 30
    for n in range(entries.starts[-1]):
        if entries.tasks[n] > 0:
            launch_ago = max(launch_ago, entries.hours_ago[n])
            latest_ago = min(latest_ago, entries.hours_ago[n])
        elif entries.main_job[n] == PREDECESSOR:
            predecessor_ago = min(predecessor_ago, entries.hours_ago[n])

    is_over = record.predecessor_is_over > 0 or predecessor_ago >= launch_ago
    changes = np.zeros(N_PAST_DAYS)
    for person in range(n_people):
        start, end = entries.starts[person], entries.starts[person + 1]
        first, last, returns = -1, -1, 0.0
        for n in range(start, end):
            if entries.tasks[n] > 0:
                if first < 0:
                    first = n
                elif last < n - 1 or (n < end - 1 and entries.tasks[n] < entries.all_tasks[n]):
                    returns += 1 if last < n - 1 else 0.5
                last = n
        if first < 0:
            if end > start and entries.main_job[end - 1] == PREDECESSOR and is_over:
                share[person], visits[person] = 1.0, FOLLOWS_SQUAD
            continue

        first_day = (entries.local_hour[first] - work.day_start[person]) // 24 - work.first_date
        last_day = (entries.local_hour[last] - work.day_start[person]) // 24 - work.first_date
        if launch_ago - entries.hours_ago[first] > 5 * 24:
            changes[first_day] += 1
        is_still_on = last == end - 1 if has_started else entries.hours_ago[last] - latest_ago < 168
        returns = max(returns, 4 * (_switches_a_day(entries, start, end) > HABITUAL_SWITCHES))
        if returns < 1.5:  # one job at a time
            share[person] = is_still_on
            changes[last_day] += has_started and not is_still_on
        elif has_started or is_still_on:
            decay = 0.5 ** (1 / min(0.4 * returns, 8))
            days, visited, total = 0.0, 0.0, 0.0
            for day in range(first_day, (work.today[person] if has_started else last_day) + 1):
                if work.hours[person, day] > 0:
                    part = work.job_hours[person, day] / work.hours[person, day]
                    weight = 0.5 if day == first_day or day == work.today[person] else 1.0
                    days = decay * days + weight
                    visited = decay * visited + weight * (part > 0)
                    total = decay * total + weight * part
            share[person], visits[person] = total / visited, visited / days
            switches_from[person] = first_day + 1
    n_changes, half_the_crew = 0.0, max((share > 0).sum() / 2, 1)
    for moved in changes:
        n_changes += min(moved / half_the_crew, 1) ** 2
    return Membership(share, visits, switches_from, n_changes)
