"""What the CLI prints after a build. It only reads marts."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from crowdcast.notebook import open_results
from crowdcast.sql import literal, one_row

MAX_ROWS_SHOWN, MAX_ADVICE_SHOWN = 20, 8
JOB_TABLES = (
    "build_info",
    "job_completion",
    "job_costs",
    "job_outlook",
    "daily_forecasts",
    "job_alerts",
    "staffing_advice",
    "scenario_completion",
)

Query = Callable[[str], list[Any]]


@dataclass(frozen=True)
class Marts:
    con: DuckDBPyConnection  # has at least JOB_TABLES
    query: Query  # plain SQL over any mart
    built: set[str]
    example: str  # how to query the table named at its last {}


def open_marts(db: Path) -> Marts:
    con = open_results(db)
    built = {name for (name,) in con.execute("show tables").fetchall()}
    example = f"crowdcast.connect({str(db)!r}).sql('from {{}}')"
    return Marts(con, lambda query: con.execute(query).fetchall(), built, example)


def summarise(marts: Marts) -> str:
    with marts.con:
        marts.con.execute(f"set timezone = {literal(_setting(marts.con, 'timezone'))}")
        sections = [section(marts) for table, section in _SECTIONS if table in marts.built]
    sections.append(_what_to_query(marts))
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


_CHANCE = "if({0} > 0.99, '>99%', printf('%.0f%%', 100 * {0}))"
_OPEN_JOBS = f"""
    with next_days as (
        select job_id, arg_min(daily_forecasts, starts_on) as day from daily_forecasts, build_info
        where is_working_day and starts_on > as_of::date group by job_id
    )
    select
        job_id,
        case
            when status = 'planned' then 'planned'
            else coalesce(floor(100 * progress)::int || '%', replace(basis, '_', ' '))
        end,
        -- Before a weekend or a holiday, the coming hours have little to say.
        if(
            status = 'running' and forecast < day.tasks / 2,
            printf('%,.0f (%,.0f to %,.0f) on ', day.tasks, day.tasks_lower, day.tasks_upper)
                || strftime(day.starts_on, '%a %b %d'),
            printf('%,.0f (%,.0f to %,.0f) in %d h', forecast, lower_bound, upper_bound, horizon)
        ),
        case
            when finish_p50 is null and closing_probability is not null then 'closes first'
            when finish_p50 > cutoff_at + interval 9 years then 'never, as things stand'
            else strftime(finish_p50, if(finish_p50 < cutoff_at + interval 300 days, '%a %b %d %H:%M', '%b %Y'))
                || strftime(finish_p10, if(finish_p10 < cutoff_at + interval 300 days, ' (%b %d to ', ' (%b %Y to '))
                || coalesce(
                    strftime(finish_p90, if(finish_p90 < cutoff_at + interval 300 days, '%b %d)', '%b %Y)')),
                    'never)'
                )
        end,
        {_CHANCE.format("deadline_probability")},
        if(pay_basis = 'per_hour' and hours_basis = 'borrowed', 'about ', '')
            || printf('%,.0f', cost_to_finish) || coalesce(' ' || currency, ''),
        count(*) over ()
    from job_completion
    left join (select job_id, cost_to_finish, currency, pay_basis, hours_basis from job_costs) using (job_id)
    left join (select * exclude (cutoff_at) from job_outlook where metric = 'tasks') using (job_id)
    left join next_days using (job_id)
    order by status desc, job_id not in (select job_id from job_alerts), deadline_probability, deadline_at, job_id
    limit {MAX_ROWS_SHOWN}
"""


def _advice(marts: Marts) -> list[str]:
    """What can be saved comes first, by deadline."""
    rows = marts.con.execute(f"""
        select
            for_job_id || strftime(deadline_at, ' is due %a %b %d, with a chance of ')
                || {_CHANCE.format("probability_before")} || '. '
                || string_agg(message, ' ' order by action desc, message)
                || if(
                    probability_after > probability_before,
                    ' That makes it ' || {_CHANCE.format("probability_after")} || '.', ''
                ),
            count(*) over ()
        from staffing_advice group by for_job_id, deadline_at, probability_before, probability_after
        order by probability_after <= probability_before, deadline_at, for_job_id limit {MAX_ADVICE_SHOWN}
    """).fetchall()
    lines = [
        line
        for advice, _ in rows
        for line in textwrap.wrap(
            printable(advice),
            110,
            initial_indent="> ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
    ]
    return lines + _more(rows, "staffing_advice")


def _scenarios(marts: Marts) -> list[str]:
    rows = marts.con.execute(f"""
        select
            planned.scenario, job_id,
            if(planned.finish_p50 > as_of + interval 9 years, 'never', strftime(planned.finish_p50, '%a %b %d %Y')),
            printf('%+.0f', round(planned.days_later) + 0), {_CHANCE.format("planned.deadline_probability")},
            printf('%,.0f', planned.cost_to_finish) || coalesce(' ' || planned.currency, ''), count(*) over ()
        from scenario_completion as planned
        join (from scenario_completion where scenario = 'as_is') as as_is using (job_id), build_info
        where planned.finish_p50 is distinct from as_is.finish_p50
        order by planned.scenario, planned.days_later, job_id limit {MAX_ROWS_SHOWN}
    """).fetchall()
    header = ("scenario", "job", "finish", "days", "on time", "cost left")
    lines = _table(header, [row[:-1] for row in rows]) if rows else []
    faults = marts.query(f"""
        select message, count(*) over () from rejected_plans order by source_name, row_in_source limit {MAX_ROWS_SHOWN}
    """)
    return [
        *lines,
        *_more(rows, "scenario_completion"),
        *(printable(f"! {message}") for message, _ in faults),
        *_more(faults, "rejected_plans"),
    ]


def _open_jobs(marts: Marts) -> list[str]:
    """Those with alerts come first, then those least likely to meet their deadline."""
    rows = marts.con.execute(_OPEN_JOBS).fetchall()
    if not rows:
        return ["No job is running, so there are no live forecasts. --as-of shows an earlier day."]
    header = (
        "job",
        "done",
        "tasks to come",
        f"finish, {_setting(marts.con, 'timezone')}",
        "on time",
        "cost left",
    )
    return _table(header, [row[:-1] for row in rows]) + _more(rows, "job_completion")


def _alerts(marts: Marts) -> list[str]:
    """The jobs whose deadline is in most danger come first."""
    rows = marts.con.execute(f"""
        select job_id, message, count(*) over () from job_alerts left join job_completion using (job_id)
        order by if(deadline_probability < 0.5, deadline_at, null), job_id, alert limit {MAX_ROWS_SHOWN}
    """).fetchall()
    lines = [printable(f"! {job_id}: {message}") for job_id, message, _ in rows]
    return lines + _more(rows, "job_alerts")


def _more(rows: Sequence[tuple[Any, ...]], table: str) -> list[str]:
    hidden = rows[0][-1] - len(rows) if rows else 0
    return [f"... and {hidden:,} more in {table}."] if hidden else []


def _setting(con: DuckDBPyConnection, name: str) -> str:
    return str(one_row(con, f"select vars ->> '{name}' from build_info")[0])


def _inputs(marts: Marts) -> list[str]:
    (as_of,) = one_row(marts.con, "select as_of from build_info")
    ((n_used, n_rejected, n_unread, n_rejected_jobs),) = marts.query("""
        select (select count(*) from tasks), (select count(*) from rejected_tasks),
            (select count(unread_values) from tasks) + (select count(unread_values) from jobs),
            (select count(*) from rejected_jobs)
    """)
    lines = [
        f"As of {as_of:%Y-%m-%d %H:%M %Z} ({_age(as_of)}). Jobs: {tally(marts.query, 'jobs', 'status')}.",
        f"Read {n_used + n_rejected:,} rows: {n_used:,} used, {n_rejected:,} rejected"
        + (f" ({tally(marts.query, 'rejected_tasks', 'reason')})." if n_rejected else "."),
    ]
    if n_rejected_jobs:
        lines.append(f"Job rows in rejected_jobs: {tally(marts.query, 'rejected_jobs', 'reason')}.")
    if (reasons := tally(marts.query, "rejected_calendar", "reason")) != "none":
        lines.append(f"Calendar rows in rejected_calendar: {reasons}.")
    if n_unread:
        lines.append(
            f"{n_unread:,} rows were used without a value that could not be read: "
            "see unread_values in tasks and jobs."
        )
    return lines


def _quality(marts: Marts) -> list[str]:
    ((n_items, n_uncertain, n_to_replace, n_rejected),) = marts.query(
        """
        select sum(n_items), sum(n_uncertain_items), sum(n_to_replace), (select count(*) from rejected_labels)
        from job_quality
        """,
    )
    lines = []
    if n_items:
        lines.append(
            f"Answered {n_items:,} items: {n_uncertain:,} need more labels, and {n_to_replace:,} "
            "contributors should be replaced."
        )
    if n_rejected:
        lines.append(f"Rows in rejected_labels: {tally(marts.query, 'rejected_labels', 'reason')}.")
    return lines


def _events(marts: Marts) -> list[str]:
    reasons = tally(marts.query, "rejected_events", "reason")
    return [f"Rows in rejected_events: {reasons}."] if reasons != "none" else []


def _contests(marts: Marts) -> list[str]:
    ((n_open, n_at_risk, n_rejected),) = marts.query(
        "select count(*), count(alert), (select count(*) from rejected_contest_rows) from challenge_outlook",
    )
    (as_of,) = one_row(marts.con, "select as_of from build_info")
    when = "" if "tasks" in marts.built else f" as of {as_of:%Y-%m-%d %H:%M %Z}"
    lines = [f"Challenges open{when}: {n_open:,}; at risk of no submission: {n_at_risk:,}."]
    if n_rejected:
        lines.append(
            f"Rows in rejected_contest_rows: {tally(marts.query, 'rejected_contest_rows', 'reason')}."
        )
    return lines


# Each is shown if its table was built.
_SECTIONS = (
    ("staffing_advice", _advice),
    ("job_completion", _open_jobs),
    ("scenario_completion", _scenarios),
    ("job_alerts", _alerts),
    ("job_quality", _quality),
    ("rejected_events", _events),
    ("challenge_outlook", _contests),
    ("tasks", _inputs),
)
_MAIN_TABLES = (
    "forecasts",
    "daily_forecasts",
    "job_completion",
    "staffing_advice",
    "job_costs",
    "spend",
    "job_alerts",
    "item_labels",
    "contributor_quality",
    "task_fingerprints",
    "challenge_outlook",
    "task_recommendations",
)


def _what_to_query(marts: Marts) -> list[str]:
    tables = [name for name in _MAIN_TABLES if name in marts.built] or ["build_info"]
    return [
        *textwrap.wrap(f"Query {', '.join(tables)}:", 100),
        "  " + tables[0].join(marts.example.rsplit("{}", 1)),
    ]


def tally(query: Query, table: str, column: str) -> str:
    counts = query(f"select count(*), {column} from {table} group by 2 order by 1 desc, 2")
    return ", ".join(f"{count:,} {value}" for count, value in counts) or "none"


def _age(moment: datetime) -> str:
    minutes = (datetime.now(UTC) - moment).total_seconds() / 60
    units = (("years", 525_960), ("days", 1440), ("hours", 60), ("minutes", 1))
    for unit, length in units:
        if abs(minutes) >= 2 * length:
            return f"{abs(minutes) / length:.0f} {unit} {'ago' if minutes > 0 else 'from now'}"
    return "now"


def printable(text: str) -> str:
    """Ids are users' text: control characters in them must not reach the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[printable(str(cell or "-")) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
