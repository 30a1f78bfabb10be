"""What is expected of each person on each coming day, and how regular their record has been."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.calendar import open_shares
from crowdcast_udfs.auto.situation import EVERYONE, DaysOff, Record, Timesheet
from crowdcast_udfs.auto.team.attendance import STILL_AWAY, Attendance, learn_attendance
from crowdcast_udfs.auto.team.membership import Membership, learn_membership
from crowdcast_udfs.auto.team.pace import Pace, learn_pace
from crowdcast_udfs.auto.team.shifts import Shifts, learn_shifts
from crowdcast_udfs.auto.team.week import Week, learn_week
from crowdcast_udfs.auto.team.workdays import N_PAST_DAYS, Workdays, ordered_entries, workdays
from crowdcast_udfs.auto.timeline import THURSDAY, Timeline
from crowdcast_udfs.kernels.compiler import helper, kernel

N_COMING_DAYS = 72  # from the day before the cutoff; later days follow the last week of these

REGULARITY = (
    "days_seen",
    "hours_a_day",
    "spread_of_hours",
    "reliability",
    "spread_of_days",
    "empty_days",
    "empty_run",
    "work_unexplained",
    "unnamed_share",
    "people",
    "share_seen_lately",
)


class Roster(NamedTuple):
    """Arrays over people, or over people and coming days."""

    first_date: int
    day_start: Integers
    tasks: Floats  # on a day that the person works on the job
    comes: Floats  # the chance of that, if the team works and the person is not away
    is_away: Floats
    expected: Floats  # tasks, with every chance but that of leave taken into account
    usual: Floats  # the same by weekday, for any later week without days off
    is_paused: Floats  # by day: the chance that the whole team has stopped
    is_open_today: Floats  # by day: 1 where work has been seen, so the team does work on it
    week: Week
    shifts: Shifts
    pace: Pace
    members: Membership
    leave_share: float
    head_count: float
    regularity: Floats


@helper
def _still_paused(days: float) -> float:
    """The share of a team's unlisted stops that last this many working days. Most are one holiday."""
    return 1.0 if days < 1.5 else 0.1 / days


@helper
def _not_yet_begun(work: Workdays, person: int, now: float, shape: Floats) -> float:
    """The chance that someone who will work today has not begun `now` hours into their day."""
    later, days = 0.3 * shape[min(int(now), 23) :].sum() ** 4, 0.3
    for day in range(work.today[person]):
        if work.hours[person, day] > 0:
            later += work.began[person, day] > now - 0.25
            days += 1
    return float(later / days)


@helper
def _regularity(
    work: Workdays, week: Week, attendance: Attendance, shifts: Shifts, pace: Pace, a_day: Floats
) -> Floats:
    """People count by their recent tasks on the job."""
    out = np.zeros(len(REGULARITY))
    recent, days, total, squares = np.zeros(len(work.today)), 0.0, 0.0, 0.0
    for day in range(N_PAST_DAYS):
        if work.tasks[:, day].sum() > 0:
            days = 0.7 * days + 1
            for person in range(len(recent)):
                recent[person] = 0.7 * recent[person] + work.tasks[person, day]
    all_recent = max(recent.sum(), 1e-9)
    for person in range(len(recent)):
        weight = recent[person] / all_recent
        hours = max(shifts.mean_hours[person], work.hours[person, work.today[person]])
        out[0] += weight * np.log1p(min(shifts.n_days[person], 8))
        out[1] += weight * np.log(min(max(hours, 0.2), 6) / 6) * (person < len(recent) - 1)
        out[2] += weight * np.log(min(shifts.spread[person] + 0.1, 1))
        out[3] += weight * attendance.reliability[person]
        out[10] += weight * (work.hours[person, work.today[person] - 2 :].sum() > 0)
        total, squares = total + weight, squares + weight**2
    out[4] = np.log(min(pace.day_spread + pace.person_spread * squares**0.5 + 0.1, 1))
    out[5] = week.empty_share
    out[6] = np.log1p(max(week.empty_run - 1, 0))
    out[7] = min(max(np.log((recent.sum() / max(days, 1) + 1) / (a_day.sum() + 1)) - 0.4, 0), 3)
    out[8] = recent[-1] / all_recent
    out[9] = np.log(total / squares) if total else 0
    return out


@helper
def _coming_days(
    roster: Roster,
    person: int,
    work: Workdays,
    attendance: Attendance,
    members: Membership,
    shares: Floats,
) -> None:
    ahead = roster.first_date - work.first_date - work.today[person]  # of the first coming day
    away = int(attendance.days_away[person])
    for day in range(N_COMING_DAYS):
        weekday = (roster.first_date + day + THURSDAY) % 7
        hours = roster.shifts.hours[person, weekday] * members.share[person] * shares[day]
        roster.tasks[person, day] = hours * roster.pace.tasks_an_hour[person]
        roster.comes[person, day] = attendance.chance[person, weekday] * members.visits[person]
        if attendance.is_away[person] > 0.01:
            later = (
                STILL_AWAY[min(away + max(ahead + day + 1, 0), len(STILL_AWAY) - 1)]
                / STILL_AWAY[away]
            )
            roster.is_away[person, day] = attendance.is_away[person] * later


@helper
def _today(roster: Roster, work: Workdays, members: Membership, now: float) -> None:
    """Whoever has been seen today is at work. Whoever is overdue is less likely to come."""
    nobody_yet, days_unseen = np.ones(3), np.zeros(3)
    for person in range(len(work.today)):
        day = work.first_date + work.today[person] - roster.first_date
        if members.share[person] == 0 or day < 0:
            continue
        if work.hours[person, work.today[person]] > 0:
            roster.is_open_today[day], roster.is_away[person, day] = 1, 0
            roster.comes[person, day] = max(
                members.visits[person], work.tasks[person, work.today[person]] > 0
            )
        elif roster.tasks[person, day] > 0:
            shape = roster.shifts.shape[person, (roster.first_date + day + THURSDAY) % 7]
            late = _not_yet_begun(work, person, (now - work.day_start[person]) % 24, shape)
            comes = roster.comes[person, day]
            roster.comes[person, day] = comes * late / (comes * late + 1 - comes)
            nobody_yet[day] *= 1 - comes * (1 - roster.is_away[person, day]) * (1 - late)
            days_unseen[day] = 1
    for day in range(3):
        if days_unseen[day] and not roster.is_open_today[day]:
            weekday = (roster.first_date + day + THURSDAY) % 7
            opens = roster.week.is_worked[weekday] * roster.week.opens[weekday]
            roster.is_paused[day] = max(
                roster.is_paused[day], 1 - nobody_yet[day] / (opens * nobody_yet[day] + 1 - opens)
            )


@helper
def _allow_for_calendar(work: Workdays, past: Floats, coming: Floats, first_date: int) -> None:
    """A past part-day counts as the whole day that it stands for. Today is no day off for those at work."""
    for person in range(len(work.today)):
        today = work.today[person]
        for day in range(today):
            if past[person, day] > 0:
                work.hours[person, day] /= past[person, day]
                work.job_hours[person, day] /= past[person, day]
                work.tasks[person, day] /= past[person, day]
        ahead = work.first_date + today - first_date
        if ahead >= 0 and coming[person, ahead] == 0 and work.job_hours[person, today] > 1:
            coming[person, ahead] = 1


@kernel
def learn_roster(
    record: Record, sheet: Timesheet, days_off: DaysOff, line: Timeline, week_prior: Floats
) -> Roster:
    entries = ordered_entries(sheet, record, line)
    work = workdays(entries, line)
    n_people, first_date = len(work.today), line.future[0] // 24 - 1
    past, coming = np.zeros((n_people, N_PAST_DAYS)), np.zeros((n_people, N_COMING_DAYS))
    for person in range(n_people):
        who = person if person < n_people - 1 else EVERYONE
        before = open_shares(days_off, who, work.first_date, N_PAST_DAYS)
        after = open_shares(days_off, who, first_date, N_COMING_DAYS)
        for day in range(N_PAST_DAYS):
            past[person, day] = before[day]
        for day in range(N_COMING_DAYS):
            coming[person, day] = after[day]
    _allow_for_calendar(work, past, coming, first_date)

    members = learn_membership(entries, work, record)
    shifts = learn_shifts(entries, work, past)
    week = learn_week(work, past, members.share, week_prior, shifts.mean_hours.max() > 18)
    attendance = learn_attendance(work, past, week)
    for weekday in range(7):
        week.opens[weekday] += (
            attendance.is_spotless * (1 - week.opens[weekday]) * (week.opens[weekday] > 0.95)
        )
    pace = learn_pace(entries, work, shifts, members, past)

    a_day = np.zeros(n_people)  # on a day that the team works
    for person in range(n_people):
        for weekday in range(7):
            a_day[person] += (
                week.is_worked[weekday]
                * attendance.chance[person, weekday]
                * shifts.hours[person, weekday]
            )
        a_day[person] *= members.share[person] * members.visits[person] * pace.tasks_an_hour[person]
        a_day[person] *= (1 - 0.5 * attendance.is_away[person]) / week.is_worked.sum()
    head_count = 0.0
    for person in range(n_people - 1):
        head_count += (
            (members.share[person] > 0)
            * members.visits[person]
            * (attendance.days_away[person] < 21)
        )
    if head_count > 0:
        head_count *= a_day.sum() / max(a_day[:-1].sum(), 1e-9)

    tables = np.zeros((4, n_people, N_COMING_DAYS))
    roster = Roster(
        first_date, work.day_start, tables[0], tables[1], tables[2], tables[3], np.zeros((n_people, 7)),
        np.zeros(N_COMING_DAYS), np.zeros(N_COMING_DAYS),
        week, shifts, pace, members, attendance.leave_share, head_count,
        _regularity(work, week, attendance, shifts, pace, a_day),
    )  # fmt: skip
    for person in range(n_people):
        if members.share[person] > 0:
            _coming_days(roster, person, work, attendance, members, coming[person])
    stopped_for = week.empty_run
    for day in range(1, N_COMING_DAYS if week.empty_run > 0.5 and record.tasks_done > 0 else 0):
        stopped_for += week.is_worked[(first_date + day + THURSDAY) % 7]
        roster.is_paused[day] = _still_paused(max(stopped_for, 2)) / _still_paused(week.empty_run)
    _today(roster, work, members, line.past[-1] + record.seen_until % 3600 / 3600)
    for day in range(N_COMING_DAYS):
        weekday = (first_date + day + THURSDAY) % 7
        opens = max(
            week.is_worked[weekday] * week.opens[weekday] * (1 - roster.is_paused[day]),
            roster.is_open_today[day],
        )
        for person in range(n_people):
            chance = opens * roster.comes[person, day] * (1 - roster.is_away[person, day])
            whole_day = (
                shifts.hours[person, weekday] * members.share[person] * pace.tasks_an_hour[person]
            )
            roster.expected[person, day] = chance * roster.tasks[person, day]
            roster.usual[person, weekday] = chance * whole_day
    return roster
