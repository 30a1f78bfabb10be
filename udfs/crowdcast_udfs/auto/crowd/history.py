"""A job's own record, in working time: listed days off neither count as silence nor age it."""

from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.situation import Record
from crowdcast_udfs.auto.timeline import PAST_HOURS, THURSDAY, Timeline
from crowdcast_udfs.kernels.compiler import helper

HALF_LIVES = np.array([0.5, 2.0, 8.0, 24.0, 96.0, 400.0])  # hours
RATE, LEVEL, BUSY, HEADS, JOINERS = range(5)
HABIT_HALF_LIFE = 120.0
SLOWEST = 0.03  # tasks an hour, added before a logarithm

_DISTANCE = np.abs((np.arange(24)[:, None] - np.arange(24) + 12) % 24 - 12)
NARROW, WIDE = (np.exp(-0.5 * (_DISTANCE / width) ** 2) for width in (0.8, 2.0))
NARROW, WIDE = NARROW / NARROW[0].sum(), WIDE / WIDE[0].sum()


class History(NamedTuple):
    """By hour, oldest first, with the open hour last."""

    exposure: Floats  # the part of the hour in which work could have arrived
    values: Floats  # hours x (RATE, LEVEL, BUSY, HEADS, JOINERS), each times the exposure
    local_hour: Floats


@helper
def history(record: Record, line: Timeline, day_shares: Floats) -> History:
    """`day_shares` starts on the day of the timeline's first past hour."""
    n = min(len(record.tasks), PAST_HOURS)
    out = History(np.zeros(n + 1), np.zeros((n + 1, 5)), np.zeros(n + 1))
    open_hour = record.seen_until // 3600
    for hour in range(n + 1):
        ago = n - hour
        tasks = record.tasks[-ago] if ago else record.open_tasks
        heads = (
            record.open_contributors
            if ago == 0
            else record.contributors[-ago]
            if len(record.contributors)
            else 0.0
        )
        joiners = record.joiners[-ago] if ago and len(record.joiners) else heads if n == 0 else 0.0
        start, end = (
            max(record.launch / 3600, open_hour - ago),
            min(record.seen_until / 3600, open_hour - ago + 1),
        )
        out.local_hour[hour] = line.past[-1 - ago]
        share = day_shares[line.past[-1 - ago] // 24 - line.past[0] // 24]
        exposure = out.exposure[hour] = max(end - start, 0) * (
            1.0 if tasks > 0 and share == 0 else share
        )
        if tasks > 0:
            out.values[hour, RATE] = tasks
            out.values[hour, LEVEL] = exposure * np.log1p(tasks / max(exposure, 0.25))
            out.values[hour, BUSY] = exposure
            out.values[hour, HEADS] = exposure * (heads if heads > 0 else tasks**0.3)
            out.values[hour, JOINERS] = joiners
    return out


@helper
def recent_means(past: History, end: int, prior_rate: float) -> Floats:
    """Half-lives x values, over the hours before `end`. A job's first minute leans on the prior."""
    sums, seen = np.zeros((len(HALF_LIVES), 5)), np.zeros(len(HALF_LIVES))
    for memory in range(len(HALF_LIVES)):
        weight, hourly = 1.0, 0.5 ** (1 / HALF_LIVES[memory])
        for hour in range(end - 1, -1, -1):
            exposure = past.exposure[hour]
            seen[memory] += weight * exposure
            for value in range(5 if past.values[hour, RATE] > 0 else 0):
                sums[memory, value] += weight * past.values[hour, value]
            weight *= hourly if exposure == 1 else hourly**exposure
            if weight < 1e-4:
                break
        sums[memory, RATE] += 0.02 * prior_rate
        for value in range(5):
            sums[memory, value] /= seen[memory] + 0.02
    return sums


@helper
def daily_habits(past: History) -> Floats:
    """Local hours x 4: how that time of day has differed from the rest, shrunk where it is new.

    The four are the level narrowly and widely smoothed, being busy, and yesterday's level.
    """
    sums, weight, hourly = np.zeros((24, 4)), 1.0, 0.5 ** (1 / HABIT_HALF_LIFE)
    for hour in range(len(past.exposure) - 1, max(len(past.exposure) - 1200, 0) - 1, -1):
        slot = int(past.local_hour[hour]) % 24
        sums[slot, 0] += weight * past.exposure[hour]
        sums[slot, 1] += weight * past.values[hour, LEVEL]
        sums[slot, 2] += weight * past.values[hour, BUSY]
        weight *= hourly if past.exposure[hour] > 0 else 1.0
    seen = sums[:, 0].sum() + 1e-9
    level, busy = sums[:, 1].sum() / seen, sums[:, 2].sum() / seen
    for hour in range(max(len(past.exposure) - 25, 0), len(past.exposure) - 1):
        sums[int(past.local_hour[hour]) % 24, 3] = (
            past.values[hour, LEVEL] - level * past.exposure[hour]
        )
    out = np.zeros((24, 4))
    for slot in range(24):
        narrow, wide = 0.7, 0.5
        for other in range(24):
            excess = sums[other, 1] - level * sums[other, 0]
            narrow += NARROW[slot, other] * sums[other, 0]
            wide += WIDE[slot, other] * sums[other, 0]
            out[slot, 0] += NARROW[slot, other] * excess
            out[slot, 1] += WIDE[slot, other] * excess
            out[slot, 2] += WIDE[slot, other] * (sums[other, 2] - busy * sums[other, 0])
            out[slot, 3] += NARROW[slot, other] * sums[other, 3]
        out[slot, 0] /= narrow
        out[slot, 1] /= wide
        out[slot, 2] /= wide * (busy + 0.1)
    return out


@helper
def weekly_habits(past: History, usual: Floats) -> tuple[Floats, float, float]:
    """A factor for each weekday, shrunk toward `usual`; the days' spread; and the empty share."""
    roots, seen = np.zeros(7), np.zeros(7)
    tasks, exposure, days, total, squares, empty = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    for hour in range(len(past.exposure)):
        tasks, exposure = tasks + past.values[hour, RATE], exposure + past.exposure[hour] / 24
        date = int(past.local_hour[hour]) // 24
        if hour == len(past.exposure) - 1 or past.local_hour[hour + 1] // 24 != date:
            if exposure > 0.3:
                root = (tasks / exposure) ** 0.5
                roots[(date + THURSDAY) % 7] += exposure * root
                seen[(date + THURSDAY) % 7] += exposure
                days = 0.9 * days + exposure
                total = 0.9 * total + exposure * root
                squares = 0.9 * squares + exposure * root**2
                empty = 0.9 * empty + exposure * (tasks == 0)
            tasks, exposure = 0.0, 0.0
    mean = roots.sum() / (seen.sum() + 1e-9) + 1e-9
    factors = (roots / mean + 2 * usual) / (seen + 2)
    spread = (max(squares * days / (total**2 + 1e-9) - 1, 0) * days + 0.3) / (days + 1)
    return factors, spread**0.5, empty / (days + 1)
