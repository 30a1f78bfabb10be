"""Who is on each job, and when each of them is at work, on whichever job."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats, Integers
from crowdcast_udfs.auto.calendar import open_shares
from crowdcast_udfs.auto.situation import EVERYONE, DaysOff
from crowdcast_udfs.auto.team.roster import N_COMING_DAYS, Roster
from crowdcast_udfs.auto.timeline import FUTURE_HOURS, THURSDAY
from crowdcast_udfs.kernels.compiler import kernel
from crowdcast_udfs.planning.cells import Cells
from crowdcast_udfs.planning.terms import Terms

N_DAYS = FUTURE_HOURS // 24 + 4
GROUP = "\0"  # before a job's id, it names those of its people who are forecast as one


class Crew(NamedTuple):
    names: list[str]
    rows: Integers  # in the roster
    share: Floats  # of each person's time
    pace: Floats  # tasks an hour
    by_day: Floats  # people x coming days: expected hours at work, before the calendar
    typical_pace: float
    n_named: int  # in the roster, whose next row is the unnamed group

    @property
    def hours_a_week(self) -> Floats:
        return np.asarray(self.by_day[:, -7:].sum(axis=1))


def crew_of(roster: Roster, terms: Terms) -> Crew:
    members, week = roster.members, roster.week
    rows = np.flatnonzero(members.share * members.visits * roster.pace.tasks_an_hour > 0)
    weekdays = (roster.first_date + np.arange(N_COMING_DAYS) + THURSDAY) % 7
    opens = np.maximum((week.is_worked * week.opens)[weekdays], roster.is_open_today)
    comes = (roster.comes[rows] / members.visits[rows, None]).clip(max=1)
    by_day = opens * comes * (1 - roster.is_away[rows]) * roster.shifts.hours[rows][:, weekdays]
    share, pace = (members.share * members.visits)[rows], roster.pace.tasks_an_hour[rows]
    n_named = len(members.share) - 1
    hours = share * by_day[:, -7:].sum(axis=1) * (rows < n_named)
    # Where everyone has left, their paces are still known.
    typical = (
        hours @ pace / hours.sum()
        if hours.any()
        else roster.pace.tasks_an_hour[: n_named or 1].mean()
    )
    names = [terms.people[row] if row < n_named else GROUP + terms.job_id for row in rows.tolist()]
    return Crew(names, rows, share, pace, by_day, float(typical), n_named)


def hours_at_work(
    crew: Crew, chosen: list[int], roster: Roster, days_off: DaysOff, cells: Cells
) -> Floats:
    """The chosen of the crew x cells. A job's own days off do not bind those who leave it."""
    first_date = int(cells.local_hours[0]) // 24 - 2
    days = first_date - roster.first_date + np.arange(N_DAYS)
    last_week = N_COMING_DAYS - 7
    days = np.where((days >= 0) & (days < N_COMING_DAYS), days, last_week + (days - last_week) % 7)
    rows, general = crew.rows[chosen], _for_any_job(days_off)
    shares = [open_shares(general, row, first_date, N_DAYS) for row in rows.tolist()]
    by_day = (
        crew.by_day[chosen][:, days] * shares * (1 - roster.leave_share * (np.arange(N_DAYS) > 4))
    )
    return _by_cell(
        by_day,
        roster.shifts.shape[rows],
        roster.day_start[rows],
        first_date,
        cells.local_hours,
        cells.edges,
    )


def job_open_shares(days_off: DaysOff, cells: Cells) -> Floats:
    """By cell: what the job's own days off leave of the time of those who come to it."""
    days = cells.days()
    own, general = (
        open_shares(rows, EVERYONE, int(days[0]), N_DAYS)[days - days[0]]
        for rows in (days_off, _for_any_job(days_off))
    )
    return np.asarray(np.divide(own, general, out=np.ones(cells.size), where=general > own))


def _for_any_job(days_off: DaysOff) -> DaysOff:
    return DaysOff._make(column[days_off.names_the_job == 0] for column in days_off)


@kernel
def _by_cell(
    by_day: Floats,
    shapes: Floats,
    day_start: Integers,
    first_date: int,
    local_hours: Integers,
    edges: Floats,
) -> Floats:
    out = np.zeros((len(by_day), len(edges) - 1))
    for person in range(len(by_day)):
        an_hour = by_day[person, -70:].sum() / (70 * 24)
        for cell in range(len(edges) - 1):
            start, end = edges[cell], edges[cell + 1]
            for ahead in range(int(start), min(int(end), FUTURE_HOURS)):
                date, hour = divmod(local_hours[ahead] - day_start[person], 24)
                out[person, cell] += (
                    by_day[person, date - first_date] * shapes[person, (date + THURSDAY) % 7, hour]
                )
            out[person, cell] *= 1 - start % 1
            out[person, cell] += an_hour * max(end - max(start, FUTURE_HOURS), 0)
            # Work in an hour when nobody is expected is then shared out as in a usual one.
            out[person, cell] += 1e-6 * (an_hour + 1e-3) * (end - start)
    return out
