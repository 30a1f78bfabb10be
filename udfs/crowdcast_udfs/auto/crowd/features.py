"""What the network sees: a row for the job, and a row for each step ahead."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.calendar import open_shares
from crowdcast_udfs.auto.crowd.history import (
    BUSY,
    HALF_LIVES,
    HEADS,
    JOINERS,
    LEVEL,
    NARROW,
    RATE,
    SLOWEST,
    WIDE,
    History,
    daily_habits,
    history,
    recent_means,
    weekly_habits,
)
from crowdcast_udfs.auto.situation import EVERYONE, DaysOff, Record
from crowdcast_udfs.auto.team.roster import REGULARITY
from crowdcast_udfs.auto.timeline import (
    FUTURE_HOURS,
    HOURLY_STEPS,
    N_STEPS,
    PAST_HOURS,
    THURSDAY,
    Timeline,
)
from crowdcast_udfs.kernels.compiler import helper, kernel

ROSTER_LOOKAHEAD = 15 * 24  # hours of the roster's expectation that the features read

JOB_FEATURES = (
    "log_rate",
    *(f"{name}_{hours:g}h" for name in ("rate", "busy") for hours in HALF_LIVES),
    *(f"{name}_{hours:g}h" for name in ("level", "heads", "joiners") for hours in HALF_LIVES[1::2]),
    "log_age", "is_new", "knows_people",
    "idle", "heads_before", "busy_before", "idle_heads", "idle_surprise", "level_before",
    "habit_now", "habit_lately", "spread_of_totals", "empty_share", "roster_rate",
    "has_target", "log_left", "share_left", "log_share_left", "straight_hours",
    "earlier_trust", "earlier_hours", "earlier_size", "earlier_tail",
    *REGULARITY,
)  # fmt: skip
STEP_FEATURES = (
    "log_ahead", "next_hour", "next_hours", "next_day", "next_week", "is_long", "log_length",
    "matched_rate", "matched_busy", "still_paused", "runway",
    "habit_narrow", "habit_wide", "habit_busy", "yesterday", "type_rhythm",
    "weekday_habit", "weekend", "roster_shape", "roster_daily",
)  # fmt: skip


class Description(NamedTuple):
    job: Floats
    steps: Floats
    log_base: Floats  # by step: ln(tasks) at the recent pace, which the network corrects
    gate_base: Floats  # by step: the normal score of the chance of any work, likewise
    is_open: Floats  # by step: 0 if the calendar leaves none of it
    clock: Floats
    busy_share: float
    hours_per_task: float
    usual_hours: float  # for a job of this size and type, from its launch


@helper
def _earlier_jobs(record: Record) -> tuple[float, float, float, float]:
    """Trust in them, the log of the hours that they still took, of their size, and of their tail."""
    weight, hours, size, tail = 1e-9, 0.0, 0.0, 0.0
    for job in range(len(record.earlier_sizes)):
        after = np.log(record.earlier_hours_after[job] + 0.25)
        straight = record.earlier_hours_before[job] * record.tasks_left / max(record.tasks_done, 1)
        weight += 0.7**job
        hours += 0.7**job * after
        size += 0.7**job * np.log(record.earlier_sizes[job])
        tail += 0.7**job * (after - np.log(straight + 0.25)) * (record.tasks_done > 0)
    return weight / (weight + 0.5), hours / weight, size / weight, tail / weight


@helper
def _hours_per_task(record: Record) -> float:
    """People speed up as they learn a job, so recent durations count more."""
    hours, tasks, weight = 10 * record.hours_per_task, 10.0, 1.0
    for ago in range(1, min(len(record.hours), PAST_HOURS) + 1):
        if record.hours[-ago] > 0:
            hours, tasks = hours + weight * record.hours[-ago], tasks + weight * record.tasks[-ago]
            weight *= 0.5 ** (1 / 48)
    return hours / tasks


@helper
def _silence(past: History, record: Record) -> tuple[float, int]:
    """Working hours since the last task, and the end of the hour that held it."""
    end, idle = len(past.exposure), 0.0
    while end > 0 and past.values[end - 1, RATE] == 0:
        end -= 1
        idle += past.exposure[end]
    if record.open_tasks > 0:
        return (record.seen_until - record.last_task) / 3600, end
    return (idle + 0.3 if end else idle), end


@helper
def _open_days(days_off: DaysOff, first_day: int, n_days: int, is_worked: Floats) -> Floats:
    shares = open_shares(days_off, EVERYONE, first_day, n_days)
    for day in range(n_days):
        shares[day] *= is_worked[(first_day + day + THURSDAY) % 7]
    return shares


@kernel
def describe(
    record: Record,
    days_off: DaysOff,
    line: Timeline,
    is_worked: Floats,
    knows_weekdays: bool,
    regularity: Floats,
    roster_rates: Floats,
) -> Description:
    """`is_worked` is 0 for each weekday that is certainly off."""
    past = history(
        record, line, _open_days(days_off, line.past[0] // 24, PAST_HOURS // 24 + 3, is_worked)
    )
    has_target = record.tasks_left >= 0
    left = max(record.tasks_left, 0.5) if has_target else 1.0
    size = left + record.tasks_done
    trust, earlier_hours, earlier_size, earlier_tail = _earlier_jobs(record)
    larger = np.log(size) - earlier_size
    usual_hours = trust * (earlier_hours + 0.7 * larger) + (1 - trust) * (0.5 * np.log(size) - 0.5)
    prior_rate = size / np.exp(usual_hours) if has_target else 30.0

    means = recent_means(past, len(past.exposure), prior_rate)
    idle, end = _silence(past, record)
    before = recent_means(past, end, prior_rate)
    log_rates = np.log(means[:, RATE] + SLOWEST)
    log_rate = np.log((means[2, RATE] + means[3, RATE] + means[4, RATE]) / 3 + SLOWEST)
    habits, usual = daily_habits(past), np.ones(7)
    usual[5] = usual[6] = 0.85 if knows_weekdays else 1.0
    weekdays, spread, empty_share = weekly_habits(past, usual)
    age = max(record.seen_until - record.launch, 0) / 3600
    pace_known = age / (age + 0.05) * record.tasks_done / (record.tasks_done + 2)
    straight = np.log(left / np.exp(log_rates[-1]) + 0.25)
    roster_rate = roster_rates[:336].sum() / 336

    job, n = np.zeros(len(JOB_FEATURES)), 1
    job[0] = log_rate
    for memory in range(len(HALF_LIVES)):
        job[n + memory] = log_rates[memory] - log_rate
        job[n + len(HALF_LIVES) + memory] = means[memory, BUSY]
    n += 2 * len(HALF_LIVES)
    for place in range(3):
        job[n + place] = means[1 + 2 * place, LEVEL]
        job[n + 3 + place] = np.log(means[1 + 2 * place, HEADS] + 0.03)
        job[n + 6 + place] = np.log(means[1 + 2 * place, JOINERS] + 0.03)
    n += 9
    for value in (
        np.log(age + 0.25),
        1 - pace_known,
        1.0 * (record.open_contributors + record.contributors.sum() > 0),
        np.log(idle + 0.1),
        np.log(before[2, HEADS] + 0.03),
        before[2, BUSY],
        np.log1p(idle * before[2, HEADS]),
        np.tanh(idle * before[2, BUSY] ** 2 / 4),
        np.log1p(before[3, RATE] / (before[3, BUSY] + 0.01)),
        habits[(line.past[-1] - 1) % 24, 1],
        habits[(line.past[-1] - 4) % 24, 1],
        spread,
        empty_share,
        np.tanh((np.log(roster_rate + SLOWEST) - log_rate) / 2) * (roster_rate > 0),
        1.0 * has_target,
        has_target * np.log(left),
        has_target * left / size,
        has_target * np.log(left / size + 0.003),
        has_target * straight,
        trust,
        trust * (earlier_hours - straight),
        trust * larger,
        trust * pace_known * earlier_tail,
    ):
        job[n], n = value, n + 1
    for value in regularity:
        job[n], n = value, n + 1

    first_day = line.future[0] // 24
    open_days = _open_days(days_off, first_day, FUTURE_HOURS // 24 + 3, is_worked)
    if open_days[0] == 0 and record.open_tasks > 0:  # work goes on, whatever the calendar says
        open_days[0] = 1
    day_shape, rhythm = np.exp(1.5 * habits[:, 2]), np.zeros(24)
    for slot in range(len(record.type_rhythm)):
        smooth = 0.0
        for other in range(24):
            smooth += NARROW[slot, other] * record.type_rhythm[other]
        rhythm[slot] = np.log((smooth + 2) / (record.type_rhythm.sum() / 24 + 2))
    roster_day = np.zeros(24)
    by_slot = np.zeros(24)
    for hour in range(336):
        by_slot[line.future[hour] % 24] += roster_rates[hour] / 14
    for slot in range(24):
        for other in range(24):
            roster_day[slot] += WIDE[slot, other] * by_slot[other]
    future, clock = line.future, np.empty(FUTURE_HOURS)
    steps, log_base, is_open = (
        np.zeros((N_STEPS, len(STEP_FEATURES))),
        np.zeros(N_STEPS),
        np.zeros(N_STEPS),
    )
    gate_base, surprise = np.zeros(N_STEPS), np.tanh(idle * before[2, BUSY] ** 2 / 4)
    for step in range(N_STEPS):
        start, stop = line.edges[step], line.edges[step + 1]
        exposure, weekday_habit, weekend = max(stop - max(start, FUTURE_HOURS), 0), 0.0, 0.0
        hour, last_hour = int(start), min(int(stop), FUTURE_HOURS)
        while hour < last_hour:  # a local day at a time
            date = future[hour] // 24
            weekday, share, midnight, first = (
                (date + THURSDAY) % 7,
                open_days[date - first_day],
                24 * date,
                hour,
            )
            while hour < last_hour and midnight <= future[hour] < midnight + 24:
                clock[hour] = share * weekdays[weekday] ** 2 * day_shape[future[hour] - midnight]
                hour += 1
            exposure += (hour - first) * share
            weekday_habit += (hour - first) * share * (weekdays[weekday] - 1)
            weekend += (hour - first) * share * knows_weekdays * ((weekday >= 5) - 2 / 7)
        hours = exposure + 1e-9
        exposure *= 1 - line.edges[0] * (step == 0)
        ahead = (start + stop) / 2 - line.edges[0]
        # The further ahead, the longer the past that says most about it.
        place = min(max(np.log(3 * ahead + 1.5) / np.log(4) + 0.5, 0), len(HALF_LIVES) - 1.001)
        matched = log_rates[int(place)] + place % 1 * (
            log_rates[int(place) + 1] - log_rates[int(place)]
        )
        busy = means[int(place), BUSY] + place % 1 * (
            means[int(place) + 1, BUSY] - means[int(place), BUSY]
        )
        is_hour, slot = step < HOURLY_STEPS, line.future[min(int(start), FUTURE_HOURS - 1)] % 24
        is_day = stop <= len(roster_rates)
        day_start = max(min(int(start + stop) // 2 - 12, len(roster_rates) - 24), 0)
        n = 0
        for value in (
            np.log(min(ahead, 3000) + 0.5),
            0.5**ahead,
            0.8**ahead,
            0.5 ** (ahead / 24),
            0.5 ** (ahead / 168),
            1.0 - is_hour,
            np.log(min(max(stop - start, 1), 168)),
            matched - log_rate,
            busy,
            surprise * 0.5 ** (ahead / (idle + 4)),
            has_target * np.tanh((np.log(left + 1) - log_rate - np.log(ahead + 0.1)) / 2),
            is_hour * habits[slot, 0],
            is_hour * habits[slot, 1],
            is_hour * habits[slot, 2],
            is_hour * habits[slot, 3],
            is_hour * rhythm[int(record.cutoff // 3600 + int(start)) % 24],
            weekday_habit / hours,
            weekend / hours,
            is_hour
            * np.log((roster_day[slot] + 0.2 * roster_rate + 1e-9) / (1.2 * roster_rate + 1e-9)),
            is_day
            * np.log(
                (roster_rates[day_start : day_start + 24].sum() / 24 + 0.5 * roster_rate + 1e-9)
                / (1.5 * roster_rate + 1e-9)
            ),
        ):
            steps[step, n], n = value, n + 1
        # An hour's work is that of a busy hour, or none. Over a long step the two even out.
        usual_busy = min((means[3, BUSY] + means[4, BUSY]) / 2 + 0.02 + (1 - pace_known), 0.97)
        any_work = min(
            1 - (1 - usual_busy) ** (1 + (stop - start - 1) / 3)
            if stop - start > 1
            else usual_busy,
            0.97,
        )
        gate_base[step] = np.log(any_work / (1 - any_work)) / 1.7
        log_base[step] = (2 * log_rate + max(matched, log_rate - 1)) / 3 + np.log(
            (exposure + 1e-6) / any_work
        )
        is_open[step] = exposure > 0
    return Description(
        job,
        steps,
        log_base,
        gate_base,
        is_open,
        clock,
        before[4, BUSY],
        _hours_per_task(record),
        np.exp(usual_hours),
    )
