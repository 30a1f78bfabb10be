"""CVAT: the events CSV. A task is one of its jobs being marked as completed."""

from crowdcast.inputs.formats.common import FieldMap, Format, column, first_of
from crowdcast.inputs.formats.nested import at, parsed
from crowdcast.inputs.table import Table


def _rows(table: Table) -> str:
    def given(name: str) -> str:
        return f"{column(table, name) or 'null'}::varchar"

    def number(name: str) -> str:
        """These columns have gaps, so pandas saves them with a point."""
        return rf"regexp_replace({given(name)}, '\.0$', '')"

    moment = given("timestamp")
    is_completion = f"""coalesce(
        {given("scope")} = 'update:job' and {given("obj_name")} = 'state'
        and trim({given("obj_val")}, '"') = 'completed', false
    )"""
    # Older servers put the working time in every event; newer ones sum it in events of its own.
    in_payload = at(parsed(table, "payload"), "working_time")
    is_summed = f"{given('scope')} = 'send:working_time'"
    worked = f"""try_cast(case
        when {is_summed} then coalesce({in_payload}, {given("duration")})
        when not bool_or({is_summed}) over () then {in_payload}
    end as double)"""
    return f"""
        with events as (
            select row_fault, {number("job_id")} as item, {moment} as moment, {worked} as worked_ms,
                coalesce({number("project_id")}, 'task-' || {number("task_id")}) as project,
                {first_of(given("user_name"), number("user_id"))} as person, {is_completion} as is_completion
            from SCAN
        ), rounds as (
            select *, coalesce(count_if(is_completion) over (
                partition by item order by try_cast(moment as timestamp), moment, is_completion
                rows between unbounded preceding and 1 preceding
            ), 0) as round
            from events
        ), work as (
            select item, round, sum(own_ms) as total_ms, first(person order by own_ms desc, person) as worker
            from (select item, round, person, sum(worked_ms) as own_ms from rounds where worked_ms > 0 group by all)
            group by all
        )
        select * from rounds left join work using (item, round) where is_completion or row_fault is not null
    """


def _fields(_: Table) -> FieldMap:
    return {
        "job_id": "project",
        "task_id": "concat(item, ' ', moment)",
        "item_id": "item",
        "contributor_id": "coalesce(worker, person)",  # a manager may mark it as completed
        "submitted_at": "moment",
        "time_on_task_ms": "total_ms::varchar",
    }


CVAT = Format(
    "cvat", (("scope", "timestamp", "obj_name", "job_id"),), _fields, "timestamp", rows=_rows
)
