"""What the CLI prints after a build. It only reads marts."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from duckdb import DuckDBPyConnection

from crowdcast.cli import open_jobs
from crowdcast.formatting import (
    DASH,
    chance,
    counted,
    day,
    finish,
    money,
    on_time,
)
from crowdcast.notebook import open_results
from crowdcast.sql import Record, literal, one_row, records, table_names
from crowdcast.urgency import ADVICE, JOB_ORDER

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
    built = table_names(con)
    example = f"crowdcast.connect({str(db)!r}).sql('from {{}}')"
    return Marts(con, lambda query: con.execute(query).fetchall(), built, example)


def summarise(marts: Marts) -> str:
    with marts.con:
        marts.con.execute(f"set timezone = {literal(_setting(marts.con, 'timezone'))}")
        sections = [section(marts) for table, section in _SECTIONS if table in marts.built]
    sections.append(_what_to_query(marts))
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _advice(marts: Marts) -> list[str]:
    now = _as_of(marts)
    rows = records(
        marts.con, f"select *, count(*) over () as n_rows from ({ADVICE}) limit {MAX_ADVICE_SHOWN}"
    )
    lines = []
    for row in rows:
        before, after = row["probability_before"], row["probability_after"]
        due = f"{row['job_id']} is due {day(row['deadline_at'], now)}, with a chance of {chance(before)}."
        if row["deadline_at"] <= now:
            due = f"{row['job_id']} was due {day(row['deadline_at'], now)}."
        outcome = f" That makes it {chance(after)}." if after > before else ""
        lines += _paragraph(">", f"{due} {row['steps']}{outcome}")
    return lines + _more(rows, "staffing_advice")


def _scenarios(marts: Marts) -> list[str]:
    now = _as_of(marts)
    rows = records(
        marts.con,
        f"""
        select planned.*, count(*) over () as n_rows
        from scenario_completion as planned
        join (from scenario_completion where scenario = 'as_is') as as_is using (job_id)
        where planned.finish_p50 is distinct from as_is.finish_p50
        order by planned.scenario, planned.days_later, job_id limit {MAX_ROWS_SHOWN}
    """,
    )
    cells = [
        (
            row["scenario"],
            row["job_id"],
            finish(row["finish_p50"], now),
            None if row["days_later"] is None else f"{round(row['days_later']):+}",
            on_time(row["deadline_probability"], row["deadline_at"], now),
            money(row["cost_to_finish"], row["currency"]),
        )
        for row in rows
    ]
    header = ("scenario", "job", "finish", "days", "on time", "cost left")
    faults = marts.query(f"""
        select message, count(*) over () from rejected_plans order by source_name, row_in_source limit {MAX_ROWS_SHOWN}
    """)
    return [
        *(_table(header, cells) if rows else []),
        *_more(rows, "scenario_completion"),
        *(printable(f"! {message}") for message, _ in faults),
        *_more([{"n_rows": n_rows} for _, n_rows in faults], "rejected_plans"),
    ]


def _open_jobs(marts: Marts) -> list[str]:
    rows, now = records(marts.con, f"{open_jobs.QUERY} limit {MAX_ROWS_SHOWN}"), _as_of(marts)
    if not rows:
        return ["No job is running, so there are no live forecasts. --as-of shows an earlier day."]
    zone = _setting(marts.con, "timezone")
    header = ("job", "done", "tasks to come", f"finish, {zone}", "on time", "cost left")
    return _table(header, [open_jobs.cells(job, now) for job in rows]) + _more(
        rows, "job_completion"
    )


def _alerts(marts: Marts) -> list[str]:
    """The action for a deadline is the advice, which is printed above."""
    rows = records(
        marts.con,
        f"""
        select
            job_id, count(*) over () as n_rows,
            if(alert = 'deadline_at_risk' and job_id in (select for_job_id from staffing_advice), finding, message)
                as text
        from job_alerts left join job_completion using (job_id)
        order by {JOB_ORDER}, alert limit {MAX_ROWS_SHOWN}
    """,
    )
    lines = [line for row in rows for line in _paragraph("!", f"{row['job_id']}: {row['text']}")]
    return lines + _more(rows, "job_alerts")


def _paragraph(mark: str, text: str) -> list[str]:
    return textwrap.wrap(
        printable(text),
        110,
        initial_indent=f"{mark} ",
        subsequent_indent="  ",
        break_on_hyphens=False,
    )


def _more(rows: Sequence[Record], table: str) -> list[str]:
    hidden = rows[0]["n_rows"] - len(rows) if rows else 0
    return [f"... and {hidden:,} more in {table}."] if hidden else []


def _as_of(marts: Marts) -> datetime:
    return cast(datetime, one_row(marts.con, "select as_of from build_info")[0])


def _setting(con: DuckDBPyConnection, name: str) -> str:
    return str(one_row(con, f"select vars ->> '{name}' from build_info")[0])


def _inputs(marts: Marts) -> list[str]:
    as_of = _as_of(marts)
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
    ((n_items, n_uncertain, n_unchecked, n_to_replace, n_rejected),) = marts.query(
        """
        select sum(n_items), sum(n_uncertain_items - n_unchecked_items), sum(n_unchecked_items), sum(n_to_replace),
            (select count(*) from rejected_labels)
        from job_quality
        """,
    )
    lines = []
    if n_items:
        lines.append(
            f"Answered {counted(n_items, 'item')}: {n_uncertain:,} in doubt, "
            f"and {counted(n_to_replace, 'contributor')} to replace."
        )
    if n_unchecked:
        lines.append(
            f"{counted(n_unchecked, 'item')} cannot be checked: have a second person label some, or give --gold."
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
    as_of = _as_of(marts)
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
    cells = [
        [printable("-" if cell in (None, DASH) else str(cell)) for cell in row]
        for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
