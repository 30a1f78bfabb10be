"""Read the arguments of `crowdcast_foresee`: each pool's members, and what it knows besides."""

import math
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.auto.situation import DaysOff, Question, Record, Situation, Timesheet
from crowdcast_udfs.planning.terms import Handover, Member, NewcomerDay, PlanRow, Pool, Terms
from crowdcast_udfs.sql import arrow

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
TERMS_TYPE = """struct(
    job_id varchar, people varchar[], is_companion boolean, shares_people boolean, priority double,
    job_type varchar, language varchar, depends_on varchar, share_left double, upstream_share_left double,
    daily_people double, correlation double
)"""
MEMBERS_TYPE = f"struct(window_id bigint, situation {SITUATION_TYPE}, question {QUESTION_TYPE}, terms {TERMS_TYPE})[]"
CONTEXT_TYPE = """struct(
    plans struct(
        scenario varchar, job_id varchar, contributor_id varchar, people double, share double,
        first_day integer, last_day integer, tasks_to_do double, share_left double
    )[],
    handovers struct(from_job_id varchar, to_job_id varchar, helping_share double)[],
    newcomers struct(is_hire boolean, day_number integer, pace double)[],
    unreliable varchar[]
)"""


def read_pools(members: pa.Array, context: pa.Array) -> tuple[list[Pool], list[int]]:
    """Members are put in the order of their ids. Also gives the windows of those that are no companions."""
    fields = arrow.read_fields(pc.list_flatten(members))
    questions = [
        Question(int(horizon), *rest)
        for horizon, *rest in zip(
            *(arrow.read_numbers(each).tolist() for each in fields["question"].flatten()),
            strict=True,
        )
    ]
    terms = [Terms(job_id, people or (), *rest) for job_id, people, *rest in _rows(fields["terms"])]
    given = zip(
        map(Member, read_situations(fields["situation"]), questions, terms),
        fields["window_id"].to_pylist(),
        strict=True,
    )
    lists = arrow.read_fields(context)
    others = [
        _lists(lists[name], kind)
        for name, kind in {
            "plans": PlanRow,
            "handovers": Handover,
            "newcomers": NewcomerDay,
        }.items()
    ]
    others.append([each or [] for each in lists["unreliable"].to_pylist()])
    pools, window_ids = [], []
    for size, *known in zip(pc.list_value_length(members).to_pylist(), *others, strict=True):
        ordered = sorted(islice(given, size), key=lambda each: each[0].terms.job_id)
        pools.append(Pool([member for member, _ in ordered], *known))
        window_ids += [window_id for member, window_id in ordered if not member.terms.is_companion]
    return pools, window_ids


def _rows(structs: pa.Array) -> list[tuple[Any, ...]]:
    """A null number is NaN."""
    columns = [
        (column.fill_null(math.nan) if pa.types.is_floating(column.type) else column).to_pylist()
        for column in structs.flatten()
    ]
    return list(zip(*columns, strict=True))


def _lists(column: pa.Array, kind: Any) -> list[list[Any]]:
    rows = map(kind._make, _rows(pc.list_flatten(column)))
    return [list(islice(rows, size or 0)) for size in pc.list_value_length(column).to_pylist()]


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
