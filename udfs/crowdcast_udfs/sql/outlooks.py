"""The SQL function behind every figure of `auto` in the marts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from crowdcast_udfs.auto.situation import DaysOff, Question, Record, Situation, Timesheet
from crowdcast_udfs.auto.timeline import N_DAYS, N_WEEKS
from crowdcast_udfs.forecasting import Outcome
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.forecasts import RUN_TYPE, runs
from crowdcast_udfs.window import Forecast

if TYPE_CHECKING:
    from crowdcast_udfs.auto.outlook import Outlook

SITUATION_TYPE = """struct(
    zone varchar, workweek varchar, cutoff double, seen_until double, launch double, last_task double,
    tasks_done double, tasks_left double, hours_per_task double,
    open_tasks double, open_hours double, open_contributors double,
    follows_its_type boolean, predecessor_is_over boolean,
    tasks double[], hours double[], contributors double[], joiners double[], type_rhythm double[],
    earlier_sizes double[], earlier_hours_before double[], earlier_hours_after double[],
    timesheet struct(
        person integer, hours_ago integer, tasks integer, all_tasks integer, main_job integer,
        first_second integer, last_second integer
    )[],
    days_off struct(person integer, names_the_job integer, first_day integer, last_day integer, share double)[]
)"""
QUESTION_TYPE = """struct(
    horizon integer, level integer, today double, closes double,
    check_from double, check_until double, check_tasks double, wants_finish boolean
)"""
_PERIODS_TYPE = "struct(starts_on date, tasks double, tasks_lower double, tasks_upper double, is_working_day boolean)[]"
OUTLOOK_TYPE = f"""struct(
    metrics struct(
        metric varchar, run {RUN_TYPE}, total double, total_lower double, total_upper double, percentiles double[]
    )[],
    coming struct(horizon integer, tasks double)[], days {_PERIODS_TYPE}, weeks {_PERIODS_TYPE},
    finish_p10 double, finish_p50 double, finish_p90 double, chance_before_closing double,
    chance double, expected double, working_hours double, working_days double, speed_up double,
    team_share double, head_count double, hours_per_task double, has_failed boolean
)"""


def crowdcast_foresee(situation: pa.Array, question: pa.Array) -> pa.Array:
    with importing:  # numba is slow to load
        from crowdcast_udfs.auto.outlook import Check, outlooks

    asked = {
        name: arrow.read_numbers(each).tolist()
        for name, each in arrow.read_fields(question).items()
    }
    asked["horizon"] = list(map(int, asked["horizon"]))
    found = outlooks(
        read_situations(situation), [Question(*row) for row in zip(*asked.values(), strict=True)]
    )
    horizons = [len(each.coming) for each in found]
    coming = {
        "horizon": pa.array(
            np.concatenate([np.arange(0), *(np.arange(n) + 1 for n in horizons)]), pa.int32()
        ),
        "tasks": arrow.joined([each.coming for each in found]),
    }
    numbers = {
        **{
            f"finish_p{percent}": [each.finishes[place] for each in found]
            for place, percent in enumerate((10, 50, 90))
        },
        "chance_before_closing": [each.chance_before_closing for each in found],
        **{name: [getattr(each.check, name) for each in found] for name in Check._fields},
        **{
            name: [getattr(each, name) for each in found]
            for name in ("team_share", "head_count", "hours_per_task")
        },
    }
    return arrow.struct(
        {
            "metrics": _metrics(found),
            "coming": arrow.lists(horizons, arrow.struct(coming)),
            "days": _periods(found, slice(0, N_DAYS), slice(1, 1 + N_DAYS)),
            "weeks": _periods(found, slice(N_DAYS + 1, -1), slice(-N_WEEKS, None)),
            **{name: arrow.finite(values) for name, values in numbers.items()},
            "has_failed": pa.array([each.has_failed for each in found], pa.bool_()),
        }
    )


def read_situations(column: pa.Array) -> list[Situation]:
    fields = arrow.read_fields(column)
    record: list[Any] = [
        arrow.read_lists(values)
        if pa.types.is_list(values.type)
        else arrow.read_numbers(values.cast(pa.float64())).tolist()
        for values in (fields[name] for name in Record._fields)
    ]
    rows = zip(
        map(Record._make, zip(*record, strict=True)),
        fields["zone"].to_pylist(),
        fields["workweek"].to_pylist(),
        map(Timesheet._make, arrow.read_tables(fields["timesheet"])),
        map(DaysOff._make, arrow.read_tables(fields["days_off"])),
        strict=True,
    )
    return list(map(Situation._make, rows))


def _metrics(found: Sequence["Outlook"]) -> pa.Array:
    names, outcomes, totals, lengths = [], [], [], []
    for each in found:
        metrics = {"tasks": (each.tasks, 1.0), "hours": (each.hours, each.hours_per_task)}
        known = {name: pair for name, pair in metrics.items() if pair[0] and len(each.coming)}
        lengths.append(len(known))
        for name, (hourly, unit) in known.items():
            assert hourly
            names.append(name)
            how = ("even_pace", "failed") if each.has_failed else ("auto", "ok")
            outcomes.append(Outcome(Forecast(*hourly), *how))
            totals.append(
                unit * np.concatenate([[total[0] for total in each.totals], each.percentiles])
            )
    table = np.array(totals).reshape(-1, 102)
    fields = {
        "metric": pa.array(names, pa.string()),
        "run": runs(outcomes),
        **{
            name: arrow.finite(table[:, place])
            for place, name in enumerate(("total", "total_lower", "total_upper"))
        },
        "percentiles": arrow.lists([99] * len(table), arrow.finite(table[:, 3:].ravel())),
    }
    return arrow.lists(lengths, arrow.struct(fields))


def _periods(found: Sequence["Outlook"], dates: slice, totals: slice) -> pa.Array:
    asked = [each for each in found if len(each.dates)]
    days = arrow.joined([each.dates[dates] for each in asked])
    is_daily = dates.start == 0
    fields = {
        "starts_on": days.cast(pa.int32()).cast(pa.date32()),
        **{
            name: arrow.joined([each.totals[place][totals] for each in asked])
            for place, name in enumerate(("tasks", "tasks_lower", "tasks_upper"))
        },
        "is_working_day": arrow.joined([each.is_working_day for each in asked]).cast(pa.bool_())
        if is_daily
        else pa.nulls(len(days), pa.bool_()),
    }
    return arrow.lists([len(each.dates[dates]) for each in found], arrow.struct(fields))
