"""Read a batch of distributions. Every figure that `auto` gives is read here, off the same paths."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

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
FINISH_PERCENTS = (10, 50, 80, 90)
WORKING_DAY = 0.25  # of a usual day's work

_NOTHING = np.zeros(0)

Result = TypeVar("Result")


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


class Outlook(NamedTuple):
    tasks: Hours
    hours: Hours | None
    coming: Floats  # by hour, without the work that is already in
    totals: Totals  # over the horizon; then by day and by week, if they were asked for
    percentiles: Floats  # of the first total
    path_totals: Floats  # the same total on each path
    dates: Floats  # of those days and weeks
    is_working_day: Floats
    finishes: Floats
    chance_before_closing: float
    check: Check
    team_share: float
    hours_per_task: float
    has_failed: bool


def outlooks(
    situations: Sequence[Situation],
    questions: Sequence[Question],
    found: Sequence[Distribution] | None = None,
) -> list[Outlook]:
    """Without `found`, each job is forecast on its own."""

    def read(rows: list[int]) -> list[Outlook]:
        known, asked = [situations[row] for row in rows], [questions[row] for row in rows]
        return _read([found[row] for row in rows] if found else _draw(known, asked), known, asked)

    return _in_batches(read, questions)


def draw(situations: Sequence[Situation], questions: Sequence[Question]) -> list[Distribution]:
    return _in_batches(
        lambda rows: _draw([situations[row] for row in rows], [questions[row] for row in rows]),
        questions,
    )


def kind_of(question: Question) -> tuple[int, float, bool]:
    """Questions of one kind can be read together."""
    return question.horizon, question.level, math.isnan(question.today)


def batch_size(question: Question) -> int:
    return max(BATCH_HOURS // max(question.horizon, 24), 1)


def _in_batches(
    function: Callable[[list[int]], list[Result]], questions: Sequence[Question]
) -> list[Result]:
    alike = defaultdict(list)
    for row, question in enumerate(questions):
        alike[kind_of(question)].append(row)
    batches = []
    for rows in alike.values():
        size = batch_size(questions[rows[0]])
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    by_row = {
        row: each
        for rows, batch in zip(batches, map_rows(function, batches), strict=True)
        for row, each in zip(rows, batch, strict=True)
    }
    return [by_row[row] for row in range(len(questions))]


@np.errstate(all="ignore")
def _draw(situations: Sequence[Situation], questions: Sequence[Question]) -> list[Distribution]:
    try:
        found = distributions(situations, [each.closes for each in questions])
        if not all(np.isfinite(part.amounts.sum()) for each in found for part in each.parts):
            raise FloatingPointError("A path is not finite.")
        return found
    except StaleCoefficientsError:
        raise
    except Exception:
        if len(situations) == 1:
            log_failure("The model auto")
            return [even_pace(situations[0], questions[0].closes)]
    return [_draw([one], [asked])[0] for one, asked in zip(situations, questions, strict=True)]


def rank(chance: float) -> int:
    """Of the first sorted path by which that share of them is reached."""
    return max(math.ceil(chance * N_PATHS - 1e-9) - 1, 0)


_PERCENTILE_RANKS = np.array([rank(percent / 100) for percent in range(1, 100)])
FINISH_RANKS = np.array([rank(percent / 100) for percent in FINISH_PERCENTS])


class _Sorted(NamedTuple):
    """Over windows and periods; the first also over paths."""

    amounts: Floats
    mean: Floats
    lower: Floats
    upper: Floats


@np.errstate(all="ignore")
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
    means, path_totals = amounts.mean(axis=2), amounts[:, horizon].copy()
    amounts.sort(axis=2)
    low = rank(0.5 - level / 200)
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
                path_totals=path_totals[row],
                dates=dates,
                is_working_day=_working_days(each, starts) if len(starts) else _NOTHING,
                finishes=finishes[FINISH_RANKS],
                chance_before_closing=np.isfinite(finishes).mean() if may_close_first else math.nan,
                check=_check(each, question, finishes),
                team_share=each.team_share,
                hours_per_task=each.hours_per_task,
                has_failed=each.study is None,
            )
        )
    return out


def _amounts(each: Distribution, horizon: int, starts: Floats) -> Floats:
    """Periods x paths: each hour, all those hours, each day, and each week."""
    if horizon == 0 and not len(starts):
        return np.zeros((1, N_PATHS))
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


def chance_by(finishes: Floats, deadline: float) -> float:
    return math.nan if math.isnan(deadline) else np.count_nonzero(finishes <= deadline) / N_PATHS


def _check(each: Distribution, question: Question, finishes: Floats) -> Check:
    start, end, wanted = question.check_from, question.check_until, question.check_tasks
    if math.isnan(start + end + wanted):
        return Check()
    before, after = each.totals(np.array([start, max(start, end)]))
    if question.wants_finish:
        return Check(chance_by(finishes, end), after.sum() / N_PATHS)
    is_reached = (after - before >= wanted) | (after >= each.parts[0].tasks_left)
    found = Check(np.count_nonzero(is_reached) / N_PATHS, after.sum() / N_PATHS)
    last = int(np.clip(each.hours(np.array(end)), 0, FUTURE_HOURS))
    clock = each.clock(max(last, 672))
    return found._replace(
        working_hours=np.minimum(clock[1:last] / _usual(clock[:672]), 1).sum(),
        working_days=clock[1:last].sum() / _usual(clock[:672].reshape(28, 24).sum(axis=1)),
    )
