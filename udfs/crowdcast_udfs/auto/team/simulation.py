"""Sample a team's work in each step: person by person for two weeks, and in total after that."""

import numpy as np

from crowdcast_udfs.arrays import Floats, Singles
from crowdcast_udfs.auto.calendar import open_shares
from crowdcast_udfs.auto.draws import N_ROWS, Draws
from crowdcast_udfs.auto.situation import DaysOff
from crowdcast_udfs.auto.team.roster import N_COMING_DAYS, Roster
from crowdcast_udfs.auto.timeline import (
    FUTURE_HOURS,
    HOURLY_STEPS,
    N_STEPS,
    NEAR_STEPS,
    THURSDAY,
    Timeline,
)
from crowdcast_udfs.kernels.compiler import helper, kernel

NEAR_DAYS = 20
DRIFT = 0.2  # of the level in a working day, as a share of a day's spread
# Now and then people are moved to or from a job, or its work changes.
CHANGES, CHANGE_PRIOR_DAYS = 0.012, 30  # in a working day
CHANGE_SPREAD = 0.45
OUTAGES = 0.01  # the chance that a day which has begun is cut short


@helper
def _factor(spread: float, score: float) -> float:
    """A positive factor of mean 1, near to lognormal but far quicker."""
    root = 1 + 0.5 * spread * score
    return root * root / (1 + 0.25 * spread * spread)


@kernel
def expected_rates(roster: Roster, days_off: DaysOff, line: Timeline, n_hours: int) -> Floats:
    """Tasks in each of the first hours from the cutoff's, before leave and changes of level."""
    n_days = n_hours // 24 + 4
    by_local_hour = np.zeros(24 * (n_days + 2))
    near, usual, shapes = roster.expected, roster.usual, roster.shifts.shape
    for person in range(len(near)):
        shares = open_shares(days_off, person, roster.first_date, n_days)
        for day in range(n_days):
            weekday, start = (
                (roster.first_date + day + THURSDAY) % 7,
                24 * (day + 1) + roster.day_start[person],
            )
            expected = (
                near[person, day] if day < N_COMING_DAYS else usual[person, weekday] * shares[day]
            )
            for hour in range(24 if expected > 0 else 0):
                by_local_hour[start + hour] += expected * shapes[person, weekday, hour]
    rates = np.empty(n_hours)
    for ahead in range(n_hours):
        rates[ahead] = by_local_hour[line.future[ahead] - 24 * (roster.first_date - 1)]
    return rates


@helper
def _move_levels(
    level: Floats, roster: Roster, working_days: float, row: int, draws: Draws
) -> None:
    a_day = (roster.members.n_changes + CHANGES * CHANGE_PRIOR_DAYS) / (
        roster.pace.n_days + CHANGE_PRIOR_DAYS
    )
    chance = 1 - (1 - min(a_day, 0.05)) ** working_days
    drift = min(DRIFT * roster.pace.day_spread * working_days**0.5, 0.3)
    changes, scores, sizes = (
        draws.uniform[row % N_ROWS],
        draws.normal[row % N_ROWS],
        draws.normal[(row + 500) % N_ROWS],
    )
    for path in range(len(level)):
        level[path] *= _factor(drift, scores[path])
        if changes[path] < chance:
            level[path] *= np.exp(CHANGE_SPREAD * sizes[path])


@helper
def _team_days(
    roster: Roster, level: Floats, weeks: Floats, last_day: int, draws: Draws
) -> Singles:
    """What all share on each near day: whether the team works, and at what level."""
    team = np.zeros((NEAR_DAYS, len(level)), np.float32)
    for day in range(NEAR_DAYS):
        # Draws go by date, so that a forecast does not move while nothing happens.
        row, weekday = (
            (7 * (roster.first_date + day)) % N_ROWS,
            (roster.first_date + day + THURSDAY) % 7,
        )
        if (
            1 <= day <= last_day
            and not roster.is_open_today[day]
            and roster.tasks[:, day].sum() > 0
        ):
            _move_levels(level, roster, roster.week.is_worked[weekday], row + 1, draws)
        for path in range(len(level)):
            if roster.is_open_today[day]:
                opens = draws.uniform[row, path] >= OUTAGES
            else:
                opens = (
                    int(weeks[path]) >> weekday & 1 == 1
                    and draws.uniform[row, path] < roster.week.opens[weekday]
                    and draws.uniform[1, path] >= roster.is_paused[day]
                )
            team[day, path] = (
                opens * level[path] * _factor(roster.pace.day_spread, draws.normal[row, path])
            )
    return team


@helper
def _near_steps(
    amounts: Singles, roster: Roster, line: Timeline, team: Singles, draws: Draws
) -> None:
    n_paths = amounts.shape[1]
    tasks, sums, squares = np.zeros(n_paths, np.float32), np.zeros(NEAR_STEPS), np.zeros(NEAR_STEPS)
    for person in range(len(roster.day_start)):
        drawn, step, weight = -1, 0, 0.0
        spread, away = roster.pace.person_spread, draws.uniform[(2 + person) % N_ROWS]
        n_hours = int(line.edges[NEAR_STEPS]) if roster.tasks[person, :NEAR_DAYS].sum() > 0 else 0
        for ahead in range(n_hours):
            date, hour = divmod(line.future[ahead] - roster.day_start[person], 24)
            day, weekday = date - roster.first_date, (date + THURSDAY) % 7
            weight += roster.shifts.shape[person, weekday, hour] * (
                1 - line.edges[0] * (ahead == 0)
            )
            ends_step = ahead + 1 == line.edges[step + 1]
            ends_day = (line.future[ahead + 1] - roster.day_start[person]) // 24 != date
            if (ends_step or ends_day) and weight * roster.tasks[person, day] > 0:
                if drawn != day:
                    drawn, row = day, (7 * date + 3 + 131 * person) % N_ROWS
                    comes, scores = draws.uniform[row], draws.normal[row]
                    leave = draws.uniform[((date + THURSDAY) // 7 + 61 * person + 300) % N_ROWS]
                    # Leave that would have begun by now has been seen.
                    leave_share = roster.leave_share * min(max(day - 1, 0) / 4, 1)
                    usual, chance = roster.tasks[person, day], roster.comes[person, day]
                    is_away = roster.is_away[person, day]
                    for path in range(n_paths):
                        works = (
                            (comes[path] < chance)
                            & (away[path] >= is_away)
                            & (leave[path] >= leave_share)
                        )
                        tasks[path] = (
                            works * usual * team[day, path] * _factor(spread, scores[path])
                        )
                for path in range(n_paths):
                    amounts[step, path] += np.float32(weight) * tasks[path]
                sums[step] += weight * roster.expected[person, day]
                squares[step] += (weight * roster.expected[person, day]) ** 2
            if ends_step or ends_day:
                step, weight = step + ends_step, 0.0
    for step in range(HOURLY_STEPS):
        spread = roster.shifts.unevenness * squares[step] ** 0.5 / max(sums[step], 1e-9)
        scores = draws.normal[(line.future[step] + 700) % N_ROWS]
        for path in range(n_paths):
            amounts[step, path] *= _factor(spread, scores[path])


@helper
def _far_steps(
    amounts: Singles,
    roster: Roster,
    line: Timeline,
    rates: Floats,
    level: Floats,
    weeks: Floats,
    draws: Draws,
) -> None:
    by_weekday, mean, variance = np.zeros(7), 1e-9, 0.0
    for day in range(N_COMING_DAYS - 14, N_COMING_DAYS):
        weekday, total = (roster.first_date + day + THURSDAY) % 7, 0.0
        for person in range(len(roster.day_start)):
            expected, chance = roster.expected[person, day], max(roster.comes[person, day], 0.01)
            variance += expected**2 * (
                (1 + roster.pace.person_spread**2) / chance - 1 + 5 * roster.leave_share
            )
            total += expected
        variance += total**2 * (roster.pace.day_spread**2 + 1 / roster.week.opens[weekday] - 1)
        by_weekday[weekday] += total
        mean += total
    # A path keeps the week that it drew, which may have more days than are expected, or fewer.
    for path in range(len(level)):
        relative = 1e-9
        for weekday in range(7):
            if int(weeks[path]) >> weekday & 1:
                relative += by_weekday[weekday] / max(roster.week.is_worked[weekday], 1e-9)
        level[path] *= relative / mean
    weekly = rates[-364 * 24 + 168 * 8 :].sum() / 44
    for step in range(NEAR_STEPS, N_STEPS):
        start, end = int(line.edges[step]), int(line.edges[step + 1])
        expected = rates[start:end].sum() + weekly * max(end - max(start, FUTURE_HOURS), 0) / 168
        n_weeks = (end - start) / 168
        row = 11 * ((line.future[0] + end) // 168)
        _move_levels(level, roster, n_weeks * roster.week.is_worked.sum(), row, draws)
        spread, scores = (
            min((2 * variance / n_weeks) ** 0.5 / mean, 1.5),
            draws.normal[(row + 5) % N_ROWS],
        )
        for path in range(len(level)):
            amounts[step, path] = (
                expected * (1 - roster.leave_share) * level[path] * _factor(spread, scores[path])
            )


@kernel
def simulate(
    roster: Roster, line: Timeline, rates: Floats, doubt: float, n_paths: int, draws: Draws
) -> Singles:
    """Tasks in each step and path. `doubt` is the deviation of the log of the job's level."""
    level, weeks = np.zeros(n_paths), np.zeros(n_paths)
    below = np.cumsum(roster.week.chances)
    for path in range(n_paths):
        level[path] = np.exp(doubt * draws.normal[0, path])
        while weeks[path] < 127 and below[int(weeks[path])] < draws.uniform[0, path]:
            weeks[path] += 1
    last_day = line.future[int(line.edges[NEAR_STEPS]) - 1] // 24 - roster.first_date
    amounts = np.zeros((N_STEPS, n_paths), np.float32)
    _near_steps(amounts, roster, line, _team_days(roster, level, weeks, last_day, draws), draws)
    _far_steps(amounts, roster, line, rates, level, weeks, draws)
    return amounts
