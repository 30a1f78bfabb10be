"""Read a batch of distributions. Every figure that `auto` gives is read here, off the same paths."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.distribution import Distribution, distributions, even_pace
from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.fitted import StaleCoefficientsError
from crowdcast_udfs.auto.situation import Question, Situation
from crowdcast_udfs.auto.timeline import FUTURE_HOURS, N_DAYS, periods
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.parallel import map_rows

BATCH_HOURS = 200  # about how many forecast hours are read at once: more would leave the cache
FINISH_CHANCES = (0.1, 0.5, 0.9)
SAFE_CHANCE = 0.8  # of meeting a deadline, for the speed-up that it takes
# If safety takes this many times the speed-up of an even chance, the risk is not a lack of people.
MOST_MARGIN = 3.0
WORKING_DAY = 0.25  # of a usual day's work

_NOTHING = np.zeros(0)


class Hours(NamedTuple):
    """One metric by hour. The first hour is whole: it includes the work that is already in."""

    mean: Floats
    typical: Floats
    lower: Floats
    upper: Floats


class Totals(NamedTuple):
    """Tasks still to come, in each of several periods."""

    mean: Floats
    lower: Floats
    upper: Floats


class Check(NamedTuple):
    chance: float = math.nan
    expected: float = math.nan
    # Where no finish is wanted: the working time from the cutoff to the end of the check.
    working_hours: float = math.nan
    working_days: float = math.nan
    speed_up: float = math.nan  # on the pace, for a safe chance of finishing by then


class Outlook(NamedTuple):
    tasks: Hours
    hours: Hours | None
    coming: Floats  # by hour, without the work that is already in
    totals: Totals  # over the horizon; then by day and by week, if they were asked for
    percentiles: Floats  # of the first total
    dates: Floats  # of those days and weeks
    is_working_day: Floats
    finishes: Floats
    chance_before_closing: float
    check: Check
    team_share: float
    head_count: float
    hours_per_task: float
    has_failed: bool = False


def outlooks(situations: Sequence[Situation], questions: Sequence[Question]) -> list[Outlook]:
    alike = defaultdict(list)
    for row, question in enumerate(questions):
        alike[question.horizon, question.level, math.isnan(question.today)].append(row)
    batches = []
    for (horizon, *_), rows in alike.items():
        size = max(BATCH_HOURS // max(horizon, 24), 1)
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    answers = map_rows(
        lambda rows: _safely([situations[row] for row in rows], [questions[row] for row in rows]),
        batches,
    )
    by_row = {
        row: each
        for rows, batch in zip(batches, answers, strict=True)
        for row, each in zip(rows, batch, strict=True)
    }
    return [by_row[row] for row in range(len(questions))]


@np.errstate(all="ignore")
def _safely(situations: Sequence[Situation], questions: Sequence[Question]) -> list[Outlook]:
    try:
        return _read(
            distributions(situations, [each.closes for each in questions]), situations, questions
        )
    except StaleCoefficientsError:
        raise
    except Exception:
        if len(situations) == 1:
            log_failure("The model auto")
    if len(situations) > 1:
        return [
            _safely([one], [asked])[0] for one, asked in zip(situations, questions, strict=True)
        ]
    (outlook,) = _read([even_pace(situations[0], questions[0].closes)], situations, questions)
    return [outlook._replace(has_failed=True)]


def _rank(chance: float) -> int:
    """Of the first sorted path by which that share of them is reached."""
    return max(math.ceil(chance * N_PATHS - 1e-9) - 1, 0)


_PERCENTILE_RANKS = np.array([_rank(percent / 100) for percent in range(1, 100)])
_FINISH_RANKS = np.array([_rank(chance) for chance in FINISH_CHANCES])


class _Sorted(NamedTuple):
    """Over windows and periods; the first also over paths."""

    amounts: Floats
    mean: Floats
    lower: Floats
    upper: Floats


def _read(
    found: Sequence[Distribution], situations: Sequence[Situation], questions: Sequence[Question]
) -> list[Outlook]:
    horizon, level, today = questions[0][:3]
    calendars = [
        (_NOTHING, _NOTHING) if math.isnan(today) else periods(situation.zone, question.today)
        for situation, question in zip(situations, questions, strict=True)
    ]
    amounts = np.array(
        [
            _amounts(each, horizon, starts)
            for each, (_, starts) in zip(found, calendars, strict=True)
        ]
    )
    if not np.isfinite(means := amounts.mean(axis=2)).all():
        raise FloatingPointError("A path is not finite.")
    amounts.sort(axis=2)
    low = _rank(0.5 - level / 200)
    lower, upper = amounts[:, :, low], amounts[:, :, N_PATHS - 1 - low]
    totals = np.array([means, np.minimum(lower, means), np.maximum(upper, means)])[:, :, horizon:]

    by_hour = _Sorted(*(each[:, :horizon] for each in (amounts, means, lower, upper)))
    units = np.array([each.hours_per_task for each in found])
    tasks = _hours(by_hour, np.ones(len(found)), [each.record.open_tasks for each in situations])
    hours = _hours(by_hour, np.nan_to_num(units), [each.record.open_hours for each in situations])
    out = []
    for row, (each, question, (dates, starts)) in enumerate(
        zip(found, questions, calendars, strict=True)
    ):
        has_finish = question.wants_finish and situations[row].record.tasks_left >= 0
        finishes = np.sort(each.finishes()) if has_finish else np.full(N_PATHS, np.nan)
        may_close_first = has_finish and not math.isnan(question.closes)
        out.append(
            Outlook(
                tasks=Hours(*tasks[:, row]),
                hours=None if math.isnan(units[row]) else Hours(*hours[:, row]),
                coming=by_hour.mean[row],
                totals=Totals(*totals[:, row]),
                percentiles=amounts[row, horizon, _PERCENTILE_RANKS],
                dates=dates,
                is_working_day=_working_days(each, starts) if len(starts) else _NOTHING,
                finishes=finishes[_FINISH_RANKS],
                chance_before_closing=np.isfinite(finishes).mean() if may_close_first else math.nan,
                check=_check(each, question),
                team_share=each.team_share,
                head_count=each.head_count,
                hours_per_task=each.hours_per_task,
            )
        )
    return out


def _amounts(each: Distribution, horizon: int, starts: Floats) -> Floats:
    """Periods x paths: each hour, all those hours, each day, and each week."""
    so_far = each.totals(np.concatenate([each.origin + 3600.0 * np.arange(horizon + 1), starts]))
    weeks_start = horizon + N_DAYS + 2
    hours, days, weeks = (
        so_far[: horizon + 1],
        so_far[horizon + 1 : weeks_start],
        so_far[weeks_start:],
    )
    return np.concatenate(
        [hours[1:] - hours[:-1], hours[-1:], days[1:] - days[:-1], weeks[1:] - weeks[:-1]]
    )


def _hours(tasks: _Sorted, unit: Floats, already: Sequence[float]) -> Floats:
    """The fields of `Hours` x windows x hours, where one task counts as `unit`."""
    unit, done = unit[:, None], np.outer(already, np.arange(tasks.mean.shape[1]) == 0)
    mean, lower, upper = (unit * each + done for each in tasks[1:])
    # In single precision, where the logarithm is far quicker.
    logs = np.log((unit[..., None] * tasks.amounts + (1 + done[..., None])).astype(np.float32))
    typical = np.minimum(np.expm1(logs.mean(axis=2, dtype=float)), mean)
    return np.array([mean, typical, np.minimum(lower, typical), np.maximum(upper, typical)])


def _usual(amounts: Floats) -> float:
    """The size of the period in which the typical task falls, so that empty ones do not count."""
    return float(amounts @ amounts / (amounts.sum() + 1e-300)) + 1e-300


def _working_days(each: Distribution, starts: Floats) -> Floats:
    clock = each.clock(672)
    passed = np.interp(
        each.hours(starts[: N_DAYS + 1]), np.arange(673), np.cumsum(np.append(0, clock))
    )
    return np.asarray(
        np.diff(passed) > WORKING_DAY * _usual(clock.reshape(28, 24).sum(axis=1)), float
    )


def _check(each: Distribution, question: Question) -> Check:
    start, end, wanted = question.check_from, question.check_until, question.check_tasks
    if math.isnan(start + end + wanted):
        return Check()
    before, after = each.totals(np.array([start, max(start, end)]))
    is_reached = (after - before >= wanted) | (after >= each.parts[0].tasks_left)
    found = Check(np.count_nonzero(is_reached) / N_PATHS, after.sum() / N_PATHS)
    if question.wants_finish:
        likely, safe = np.sort(each.speed_ups(end))[[_rank(0.5), _rank(SAFE_CHANCE)]]
        return found._replace(speed_up=safe if safe <= MOST_MARGIN * max(likely, 1) else math.nan)
    last = int(np.clip(each.hours(np.array(end)), 0, FUTURE_HOURS))
    clock = each.clock(max(last, 672))
    return found._replace(
        working_hours=np.minimum(clock[1:last] / _usual(clock[:672]), 1).sum(),
        working_days=clock[1:last].sum() / _usual(clock[:672].reshape(28, 24).sum(axis=1)),
    )
