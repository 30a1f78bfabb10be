"""The results file. It is never written in place: a finished copy is renamed over it.

So a reader never blocks a build, and a build that fails or is killed leaves the last results.
"""

import os
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from crowdcast.errors import CrowdcastError
from crowdcast.sql import identifier, literal

PUBLISHED = "crowdcast_published"  # the last results, attached read-only during a build
DRAFT = "crowdcast_draft"
NEVER_DROPPED = {"forecast_history"}  # it cannot be rebuilt, so it outlives its input


@dataclass(frozen=True)
class Mart:
    name: str
    relation: str | None  # where dbt built it; None if this build left it out
    append_by: list[str]  # the key of a table that only ever gains rows
    description: str
    column_descriptions: dict[str, str]


def _marker(name: str) -> str:
    """Starts the comment on a table of ours. It holds the name: a renamed table is the user's."""
    return f"crowdcast mart {name}: "


def attach_results(
    con: duckdb.DuckDBPyConnection, path: Path, alias: str, mode: str = "read_only"
) -> None:
    try:
        con.execute(f"attach {literal(path)} as {alias} (type duckdb, {mode})")
    except duckdb.Error as error:
        if "lock" in str(error).lower():
            raise CrowdcastError(
                f"Another program has {path} open for writing. Close it, or have it open the file "
                "read-only (`duckdb -readonly`, or crowdcast.connect()), and try again."
            ) from error
        raise CrowdcastError(f"{path} cannot be opened as a DuckDB database: {error}") from error


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """One build at a time. The same process may take the lock again."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path}.lock", timeout=0, thread_local=False, is_singleton=True)
        lock.acquire()
    except Timeout as error:
        raise CrowdcastError(
            f"Another build is writing {path}. Try again when it has finished."
        ) from error
    except OSError as error:
        raise CrowdcastError(f"Cannot write to {path.parent}: {error}") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def workspace(results: Path) -> Iterator[Path]:
    """A private folder for one build, beside the results, so the next clears what a kill left."""
    path = results.expanduser().resolve()
    folder = path.with_name(f".{path.name}.work")
    with _locked(path):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir(mode=0o700)
        except OSError as error:
            raise CrowdcastError(f"Cannot write to {path.parent}: {error}") from error
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


class ResultsFile:
    """One build's hold on the results: other builds and writers are kept out until `close`."""

    def __init__(self, con: duckdb.DuckDBPyConnection, path: Path) -> None:
        self._con = con
        self._path = path.expanduser().resolve()
        self._draft = self._sibling(".draft")
        self._existed = False
        self._cleanup = ExitStack()

    def open(self, mart_names: Collection[str]) -> None:
        try:
            self._cleanup.enter_context(_locked(self._path))
            self._existed = self._path.exists() and self._path.stat().st_size > 0
            if self._existed:
                self._fold_in_log()
                attach_results(self._con, self._path, PUBLISHED)
                self._cleanup.callback(self._con.execute, f"detach database if exists {PUBLISHED}")
                self._refuse_to_replace_foreign_tables(mart_names)
        except BaseException:
            self.close()
            raise

    def publish(self, marts: Sequence[Mart]) -> None:
        """Replace our tables and keep all else. Ours that are not in `marts` are out of date."""
        self._cleanup.callback(self._remove_draft)
        self._remove_draft()
        try:
            self._start_draft()
            self._con.execute(f"attach {literal(self._draft)} as {DRAFT} (type duckdb)")
            try:
                self._write_draft(marts)
            finally:
                self._con.execute(f"detach {DRAFT}")
            if not self._existed and self._path.exists() and self._path.stat().st_size:
                raise CrowdcastError(f"Another program created {self._path}. Build again.")
            self._sibling(".wal").unlink(missing_ok=True)  # left by a file that was deleted
            if os.name == "nt":  # Windows cannot rename over a file that is open
                self._con.execute(f"detach database if exists {PUBLISHED}")
            self._draft.replace(self._path)
        except (OSError, duckdb.Error) as error:
            raise CrowdcastError(
                f"The results could not be written, and {self._path} is unchanged: {error}"
            ) from error

    def close(self) -> None:
        self._cleanup.close()

    def _sibling(self, suffix: str) -> Path:
        return self._path.with_name(self._path.name + suffix)

    def _fold_in_log(self) -> None:
        """A writer that crashed left changes in a log, which would not match the next file."""
        if self._sibling(".wal").exists():
            attach_results(self._con, self._path, PUBLISHED, "read_write")
            self._con.execute(f"checkpoint {PUBLISHED}; detach {PUBLISHED}")

    def _tables(self, database: str) -> dict[str, bool]:
        """Each table and view in the main schema, and whether it is ours."""
        rows = self._con.execute(
            """
            select lower(table_name), coalesce(table_comment, '') from information_schema.tables
            where table_catalog = ? and table_schema = 'main'
            """,
            [database],
        ).fetchall()
        return {name: comment.startswith(_marker(name)) for name, comment in rows}

    def _refuse_to_replace_foreign_tables(self, mart_names: Collection[str]) -> None:
        tables = self._tables(PUBLISHED)
        if taken := sorted(name for name in mart_names if tables.get(name) is False):
            raise CrowdcastError(
                f"{self._path} has a table that crowdcast did not make and would replace: "
                f"{', '.join(taken)}. Rename it, or publish to another file with --db "
                "(the var crowdcast_db)."
            )

    def _start_draft(self) -> None:
        if not self._existed:
            return
        # Closing any handle on a file drops this process's lock on it, so keep this one open.
        original = self._cleanup.enter_context(self._path.open("rb"))
        self._draft.touch(mode=0o600)
        shutil.copymode(self._path, self._draft)
        with self._draft.open("wb") as draft:
            shutil.copyfileobj(original, draft)
        if os.name == "nt":
            original.close()

    def _write_draft(self, marts: Sequence[Mart]) -> None:
        existing = self._tables(DRAFT)
        kept = NEVER_DROPPED | {mart.name for mart in marts if mart.relation is None}
        for name, is_ours in existing.items():
            if is_ours and name not in kept:
                self._con.execute(f"drop table {DRAFT}.main.{identifier(name)}")
        self._con.execute(f"checkpoint {DRAFT}")  # frees their space for the new tables

        statements = ["begin"]
        for mart in marts:
            if mart.relation is None:
                continue
            table = f"{DRAFT}.main.{identifier(mart.name)}"
            if mart.append_by and mart.name in existing:
                new_rows = f"{mart.relation} anti join {table} using ({', '.join(mart.append_by)})"
                statements.append(f"insert into {table} by name from {new_rows}")
            else:
                statements.append(f"create table {table} as from {mart.relation}")
            comment = _marker(mart.name) + mart.description
            statements.append(f"comment on table {table} is {literal(comment)}")
            statements += [
                f"comment on column {table}.{identifier(column)} is {literal(description)}"
                for column, description in mart.column_descriptions.items()
            ]
        with self._con.cursor() as transaction:
            transaction.execute(";".join([*statements, "commit", f"checkpoint {DRAFT}"]))

    def _remove_draft(self) -> None:
        self._draft.unlink(missing_ok=True)
        self._sibling(".draft.wal").unlink(missing_ok=True)
