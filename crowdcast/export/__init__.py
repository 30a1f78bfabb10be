"""`crowdcast export`: the tables that people hand on, as a workbook, CSV or Parquet. It only reads marts."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from crowdcast.errors import CrowdcastError
from crowdcast.notebook import open_marts
from crowdcast.publishing.access import private_folder, put_in_place
from crowdcast.sql import literal, one_row, table_names

FORMATS = ("xlsx", "csv", "parquet")
# Each with the order of its rows.
TABLES = {
    "job_completion": "deadline_at, job_id",
    "job_alerts": "job_id, alert",
    "staffing_advice": "for_job_id, message",
    "scenario_completion": "job_id, scenario",
    "daily_forecasts": "job_id, starts_on",
    "job_costs": "job_id",
    "spend": "work_date, job_id, contributor_id",
    "contributor_capacity": "job_id, contributor_id",
    "contributor_acceptance": "job_id, contributor_id",
    "contributor_quality": "job_id, contributor_id",
    "item_labels": "all",
    "item_spans": "all",
    "candidate_ranking": "job_id, question, rank",
    "task_recommendations": "contributor_id, rank",
}


def export(
    db: Path,
    out: Path | None,
    form: str | None,
    tables: Sequence[str],
    schema: str | None,
    overwrite: bool,
) -> tuple[Path, list[str]]:
    """Returns where it wrote, and which tables."""
    out, form = _destination(db, out, form)
    with open_marts(db, schema) as con:
        queries = {name: f"from {name} order by {TABLES[name]}" for name in _chosen(con, tables)}
        files = _files(out, form, list(queries))
        for path in set(files.values()):
            if path.exists() and (path.samefile(db) or not overwrite):
                raise CrowdcastError(
                    f"{path} exists, and is left as it is. Give --out another name, or add --overwrite."
                )
        folder = next(iter(files.values())).resolve().parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with private_folder(folder) as drafts:
                _write(
                    con, queries, form, {name: drafts / path.name for name, path in files.items()}
                )
                for path in set(files.values()):
                    put_in_place(drafts / path.name, path.resolve(), source=db)
        except (OSError, duckdb.IOException) as error:
            raise CrowdcastError(f"The export could not be written: {error}") from error
    return out, list(queries)


def _form_of(path: Path) -> str | None:
    return suffix if (suffix := path.suffix.lower().removeprefix(".")) in FORMATS else None


def _destination(db: Path, out: Path | None, form: str | None) -> tuple[Path, str]:
    named = _form_of(out) if out else None
    if named and form and named != form:
        raise CrowdcastError(
            f"--out names a file of {named}, and --format asks for {form}. Leave one out."
        )
    form = form or named or "xlsx"
    if out is None:
        return db.with_name(db.stem + (".xlsx" if form == "xlsx" else "_export")), form
    if form == "xlsx" and not named:
        raise CrowdcastError(
            f"A workbook's name ends in .xlsx: {out}. For a folder, add --format csv or parquet."
        )
    return out.expanduser(), form


def _chosen(con: DuckDBPyConnection, asked: Sequence[str]) -> list[str]:
    """Unless it is asked for, an empty table is left out."""
    built = table_names(con)
    if missing := [name for name in asked if name not in built]:
        raise CrowdcastError(f"The results have no {missing[0]}. Build them with its input first.")
    found = list(dict.fromkeys(asked)) or [
        name for name in TABLES if name in built and one_row(con, f"select count(*) from {name}")[0]
    ]
    if not found:
        raise CrowdcastError("The results have no rows to export.")
    return found


def _files(out: Path, form: str, tables: Sequence[str]) -> dict[str, Path]:
    if not _form_of(out):
        return {name: out / f"{name}.{form}" for name in tables}
    if form != "xlsx" and len(tables) > 1:
        raise CrowdcastError(
            f"{out} can hold one table. Choose it with --table, or give --out a folder and --format {form}."
        )
    return dict.fromkeys(tables, out)


def _write(
    con: DuckDBPyConnection, queries: dict[str, str], form: str, drafts: dict[str, Path]
) -> None:
    if form == "xlsx":
        from crowdcast.export.workbook import write_workbook

        write_workbook(con, queries, next(iter(drafts.values())))
        return
    from crowdcast.export.text import write_csv  # every command imports this module for its flags

    for name, query in queries.items():
        if form == "parquet":
            con.execute(f"copy ({query}) to {literal(drafts[name])} (format parquet)")
        else:
            with drafts[name].open("wb") as file:
                write_csv(con, query, file)
