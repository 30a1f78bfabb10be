"""What the CLI prints after a build. It only reads marts."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from crowdcast.notebook import connect
from crowdcast.sql import one_row

MAX_JOBS_SHOWN = 20


def summarise(db: Path) -> str:
    with connect(db) as con:
        sections = [_running_jobs(con), _inputs(con), _what_to_query(db)]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _running_jobs(con: DuckDBPyConnection) -> list[str]:
    rows = con.execute(f"""
        select job_id, model, format('{{:,.0f}}', sum(forecast))
        from job_forecasts where metric = 'tasks'
        group by all order by all limit {MAX_JOBS_SHOWN}
    """).fetchall()
    if not rows:
        return ["No job is running, so there are no live forecasts. --as-of shows an earlier day."]
    return _table(("job", "model", "tasks ahead"), rows)


def _inputs(con: DuckDBPyConnection) -> list[str]:
    as_of, n_used, n_rejected, n_unread = one_row(
        con,
        """
        select as_of, (select count(*) from tasks), (select count(*) from rejected_tasks),
            (select count(unread_values) from tasks) + (select count(unread_values) from jobs)
        from build_info
        """,
    )
    lines = [
        f"As of {as_of:%Y-%m-%d %H:%M} UTC ({_age(as_of)}). Jobs: {_tally(con, 'jobs', 'status')}.",
        f"Read {n_used + n_rejected:,} rows: {n_used:,} used, {n_rejected:,} rejected"
        + (f" ({_tally(con, 'rejected_tasks', 'reason')})." if n_rejected else "."),
    ]
    if one_row(con, "select count(*) from rejected_jobs")[0]:
        lines.append(f"Job rows in rejected_jobs: {_tally(con, 'rejected_jobs', 'reason')}.")
    if n_unread:
        lines.append(
            f"{n_unread:,} rows were used without a value that could not be read: "
            "see unread_values in tasks and jobs."
        )
    return lines


def _what_to_query(db: Path) -> list[str]:
    return [
        "Query job_forecasts, job_backtests, forecast_accuracy, job_effort or rejected_tasks:",
        f"  crowdcast.connect({str(db)!r}).sql('from job_forecasts')",
    ]


def _tally(con: DuckDBPyConnection, table: str, column: str) -> str:
    counts = con.execute(f"select count(*), {column} from {table} group by 2 order by 1 desc, 2")
    return ", ".join(f"{count:,} {value}" for count, value in counts.fetchall()) or "none"


def _age(moment: datetime) -> str:
    minutes = (datetime.now(UTC) - moment).total_seconds() / 60
    units = (("years", 525_960), ("days", 1440), ("hours", 60), ("minutes", 1))
    for unit, length in units:
        if abs(minutes) >= 2 * length:
            return f"{abs(minutes) / length:.0f} {unit} {'ago' if minutes > 0 else 'from now'}"
    return "now"


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    # Ids are users' text: control characters in them must not reach the terminal.
    cells = [
        ["".join(c if c.isprintable() else "?" for c in str(cell or "-")) for cell in row]
        for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
