"""The SQL function behind every figure of `auto` in the marts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from crowdcast_udfs.auto.timeline import N_DAYS, N_WEEKS
from crowdcast_udfs.forecasting import Outcomes, joined_steps
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.forecasts import RUN_TYPE, runs
from crowdcast_udfs.sql.pools import read_pools
from crowdcast_udfs.window import Fit
from crowdcast_udfs.workers import in_workers

if TYPE_CHECKING:
    from crowdcast_udfs.auto.outlook import Outlook
    from crowdcast_udfs.planning.foresight import Planned

_FINISHES = ("finish_p10", "finish_p50", "finish_p80", "finish_p90")
_FINISHES_TYPE = ", ".join(f"{name} double" for name in _FINISHES)
_PERIODS_TYPE = "struct(starts_on date, tasks double, tasks_lower double, tasks_upper double, is_working_day boolean)[]"
OUTLOOKS_TYPE = f"""struct(
    window_id bigint,
    metrics struct(
        metric varchar, run {RUN_TYPE}, total double, total_lower double, total_upper double, percentiles double[]
    )[],
    coming struct(horizon integer, tasks double)[], days {_PERIODS_TYPE}, weeks {_PERIODS_TYPE},
    {_FINISHES_TYPE}, chance_before_closing double,
    chance double, expected double, working_hours double, working_days double,
    team_share double, hours_per_task double, has_failed boolean,
    paths struct(number integer, tasks double)[], is_affected boolean, head_count double, extra_people double,
    capacity struct(contributor_id varchar, tasks_per_hour double, hours_per_week double, share double)[],
    scenarios struct(scenario varchar, {_FINISHES_TYPE}, chance double, time_factor double)[],
    advice struct(
        steps struct(to_job_id varchar, from_job_id varchar, contributor_id varchar, people double)[],
        chance double, obstacle varchar
    )
)[]"""


@in_workers
def crowdcast_foresee(members: pa.Array, context: pa.Array) -> pa.Array:
    """For each pool, an outlook for each member that is no companion."""
    with importing:  # numba is slow to load
        from crowdcast_udfs.auto.outlook import Check
        from crowdcast_udfs.planning.foresight import foresee

    pools, window_ids = read_pools(members, context)
    by_pool = foresee(pools)
    found = [outlook for pool in by_pool for outlook, _ in pool]
    planned = [each for pool in by_pool for _, each in pool]
    numbers = {
        **{name: [each.finishes[place] for each in found] for place, name in enumerate(_FINISHES)},
        "chance_before_closing": [each.chance_before_closing for each in found],
        **{name: [getattr(each.check, name) for each in found] for name in Check._fields},
        **{
            name: [getattr(each, name) for each in found]
            for name in ("team_share", "hours_per_task")
        },
    }
    pairs = list(zip(found, planned, strict=True))
    fields = {
        "window_id": pa.array(window_ids, pa.int64()),
        "metrics": _metrics(found),
        "coming": _numbered("horizon", [each.coming for each in found]),
        "days": _periods(found, slice(0, N_DAYS), slice(1, 1 + N_DAYS)),
        "weeks": _periods(found, slice(N_DAYS + 1, -1), slice(-N_WEEKS, None)),
        **{name: arrow.finite(values) for name, values in numbers.items()},
        "has_failed": pa.array(
            [one.has_failed or other.has_failed for one, other in pairs], pa.bool_()
        ),
        "paths": _numbered(
            "number",
            [
                one.path_totals[slice(0) if other.order is None else other.order]
                for one, other in pairs
            ],
        ),
        **_plans(planned),
    }
    return arrow.lists(list(map(len, by_pool)), arrow.struct(fields))


def _numbered(name: str, tasks: Sequence[np.ndarray]) -> pa.Array:
    numbers = np.concatenate([np.arange(0), *(np.arange(len(each)) + 1 for each in tasks)])
    fields = {name: pa.array(numbers, pa.int32()), "tasks": arrow.joined(tasks)}
    return arrow.lists(list(map(len, tasks)), arrow.struct(fields))


def _plans(planned: Sequence["Planned"]) -> dict[str, pa.Array]:
    scenarios = [
        [(row.scenario, *row.finishes, row.chance, row.time_factor) for row in each.scenarios]
        for each in planned
    ]
    advice = {
        "steps": _records(
            [each.advice.steps for each in planned],
            ("to_job_id", "from_job_id", "contributor_id"),
            ("people",),
        ),
        "chance": arrow.finite([each.advice.chance for each in planned]),
        "obstacle": pa.array([each.advice.obstacle for each in planned], pa.string()),
    }
    return {
        "is_affected": pa.array([each.is_affected for each in planned], pa.bool_()),
        "head_count": arrow.finite([each.head_count for each in planned]),
        "extra_people": arrow.finite([each.advice.extra_people for each in planned]),
        "capacity": _records(
            [each.capacity for each in planned],
            ("contributor_id",),
            ("tasks_per_hour", "hours_per_week", "share"),
        ),
        "scenarios": _records(scenarios, ("scenario",), (*_FINISHES, "chance", "time_factor")),
        "advice": arrow.struct(advice),
    }


def _records(
    lists: Sequence[Sequence[Sequence[Any]]], texts: Sequence[str], numbers: Sequence[str]
) -> pa.Array:
    """Lists of rows that hold some texts and then some numbers."""
    rows = [row for each in lists for row in each]
    fields = {name: pa.array([row[n] for row in rows], pa.string()) for n, name in enumerate(texts)}
    fields |= {
        name: arrow.finite([row[n] for row in rows]) for n, name in enumerate(numbers, len(texts))
    }
    return arrow.lists(list(map(len, lists)), arrow.struct(fields))


def _metrics(found: Sequence["Outlook"]) -> pa.Array:
    names, forecasts, has_failed, totals, lengths = [], [], [], [], []
    for each in found:
        metrics = {"tasks": (each.tasks, 1.0), "hours": (each.hours, each.hours_per_task)}
        known = {name: pair for name, pair in metrics.items() if pair[0] and len(each.coming)}
        lengths.append(len(known))
        for name, (hourly, unit) in known.items():
            assert hourly
            names.append(name)
            forecasts.append(hourly)
            has_failed.append(each.has_failed)
            totals.append(
                unit * np.concatenate([[total[0] for total in each.totals], each.percentiles])
            )
    outcomes = Outcomes(
        joined_steps(forecasts),
        [len(each.mean) for each in forecasts],
        [Fit()] * len(forecasts),
        ["even_pace" if each else "auto" for each in has_failed],
        ["failed" if each else "ok" for each in has_failed],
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
