"""Turn hourly entries into each person's working days. A night shift is one day, not two."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.situation import Record, Timesheet
from crowdcast_udfs.auto.timeline import Timeline
from crowdcast_udfs.kernels.compiler import helper

ROSTER_HOURS = 1008
N_PAST_DAYS = ROSTER_HOURS // 24 + 4  # up to tomorrow, on which an early shift may already be
LONGEST_BREAK = 1.05  # hours between two tasks that still count as time at work
LONE_TASK = 5 / 60  # hours, for a task with no other near it


class Entries(NamedTuple):
    """By person, then by time. The last person stands for all who are not named."""

    starts: Integers  # where each person's entries start, and one past the last
    hours_ago: Integers
    local_hour: Integers
    tasks: Floats
    all_tasks: Floats
    main_job: Integers
    hours: Floats  # at work, on any job
    began: Floats  # how far into the hour


class Workdays(NamedTuple):
    """Arrays over people, or over people and days."""

    first_date: int
    day_start: Integers  # the local hour at which a person's day starts, relative to its date
    today: Integers  # the day that the person is in; earlier ones are whole
    hours: Floats
    job_hours: Floats
    tasks: Floats
    all_tasks: Floats
    began: Floats  # hours into the person's day


@helper
def ordered_entries(sheet: Timesheet, record: Record, line: Timeline) -> Entries:
    n_named = 0
    for person in sheet.person:
        n_named = max(n_named, person + 1)
    rows = np.full((n_named, ROSTER_HOURS + 1), -1, np.int32)
    unnamed = np.zeros(ROSTER_HOURS + 1)
    unnamed[0] = record.open_tasks
    for ago in range(1, min(len(record.tasks), ROSTER_HOURS) + 1):
        unnamed[ago] = record.tasks[-ago]
    for row in range(len(sheet.person)):
        rows[sheet.person[row], sheet.hours_ago[row]] = row
        unnamed[sheet.hours_ago[row]] -= sheet.tasks[row]

    size = len(sheet.person) + ROSTER_HOURS + 1
    whole, real = np.zeros((3, size), np.int64), np.zeros((4, size))
    starts = np.zeros(n_named + 2, np.int64)
    out = Entries(starts, whole[0], whole[1], real[0], real[1], whole[2], real[2], real[3])
    n = 0
    for person in range(n_named + 1):
        last_task = -1e9
        for ago in range(ROSTER_HOURS, -1, -1):
            if person < n_named:
                row = rows[person, ago]
                if row < 0:
                    continue
                out.tasks[n], out.all_tasks[n] = sheet.tasks[row], sheet.all_tasks[row]
                out.main_job[n] = sheet.main_job[row]
                out.began[n] = sheet.first_second[row] / 3600
                span = sheet.last_second[row] / 3600 - out.began[n]
                lead = out.began[n] - ago - last_task
                if lead > LONGEST_BREAK:
                    lead = span / max(out.all_tasks[n] - 1, 1) if span > 0 else LONE_TASK
                out.hours[n] = max(span + lead, 1e-4)
                last_task = sheet.last_second[row] / 3600 - ago
            else:
                if unnamed[ago] <= 0:
                    continue
                out.tasks[n] = out.all_tasks[n] = unnamed[ago]
                out.main_job[n] = -1
                out.hours[n] = 1.0 if ago else max(record.seen_until % 3600 / 3600, 0.25)
            out.hours_ago[n], out.local_hour[n] = ago, line.past[-1 - ago]
            n += 1
        starts[person + 1] = n
    return out


@helper
def _day_start(by_hour: Floats) -> int:
    """Midnight, unless the person works through it. A shift has the date on which it begins."""
    total = by_hour.sum()
    if by_hour[23] <= 0.002 * total or by_hour[0] <= 0.002 * total:
        return 0
    quietest, least = 0, np.inf
    for hour in range(24):
        nearby = 0.0
        for step in range(-8, 8):
            nearby += by_hour[(hour + step) % 24] * 0.6 ** abs(step + 0.5)
        if nearby < least:
            quietest, least = hour, nearby
    if least > 0.015 * total:  # no hours of rest, so no shifts
        return 0
    before_midnight = by_hour[quietest:].sum()
    return quietest if before_midnight > 0.08 * total or quietest == 0 else quietest - 24


@helper
def workdays(entries: Entries, line: Timeline) -> Workdays:
    n_people = len(entries.starts) - 1
    by_hour, team = np.zeros((n_people, 24)), np.zeros(24)
    for person in range(n_people):
        for n in range(entries.starts[person], entries.starts[person + 1]):
            by_hour[person, entries.local_hour[n] % 24] += entries.hours[n]
            team[entries.local_hour[n] % 24] += entries.hours[n]

    first_date = line.past[-1] // 24 + 2 - N_PAST_DAYS
    whole, tables = np.zeros((2, n_people), np.int64), np.zeros((5, n_people, N_PAST_DAYS))
    out = Workdays(
        first_date, whole[0], whole[1], tables[0], tables[1], tables[2], tables[3], tables[4]
    )
    team_start = _day_start(team)
    for person in range(n_people):
        has_own_habit = by_hour[person].sum() > 6
        start = _day_start(by_hour[person]) if has_own_habit else team_start
        out.day_start[person] = start
        out.today[person] = (line.past[-1] - start) // 24 - first_date
        for n in range(entries.starts[person], entries.starts[person + 1]):
            date, hour = divmod(entries.local_hour[n] - start, 24)
            day = date - first_date
            if out.hours[person, day] == 0:
                out.began[person, day] = hour + entries.began[n]
            out.hours[person, day] += entries.hours[n]
            out.job_hours[person, day] += entries.hours[n] * entries.tasks[n] / entries.all_tasks[n]
            out.tasks[person, day] += entries.tasks[n]
            out.all_tasks[person, day] += entries.all_tasks[n]
    return out
