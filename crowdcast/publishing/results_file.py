"""The results file. It is never written in place: a finished copy is renamed over it.

So a reader never blocks a build, and a build that fails or is killed leaves the last results.
"""

import os
import shutil
import stat
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from pathlib import Path

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.publishing.access import give_owner
from crowdcast.publishing.graph import Mart
from crowdcast.publishing.locking import PUBLISHED, attach_results, database_name, locked
from crowdcast.sql import identifier, literal, one_row

STORAGE_VERSION = "v1.0.0"  # BI tools' drivers are often years old


def _marker(name: str) -> str:
    """Starts the comment on a table of ours. It holds the name: a renamed table is the user's."""
    return f"crowdcast mart {name}: "


class ResultsFile:
    """One build's hold on the results: other builds and writers are kept out until `close`."""

    remedy = "publish to another file with --db (the var crowdcast_db)"

    def __init__(self, con: duckdb.DuckDBPyConnection, path: Path) -> None:
        self._con = con
        self._path = path.expanduser().resolve()
        self._draft = self._sibling(".draft")
        self._draft_name = self._name_for_draft()
        self.place = str(self._path)
        with ExitStack() as cleanup:
            cleanup.enter_context(locked(self._path))
            self._existed = self._has_content()
            if self._existed:
                self._fold_in_log()
                attach_results(con, self._path, PUBLISHED)
                cleanup.callback(con.execute, f"detach database if exists {PUBLISHED}")
            self._cleanup = cleanup.pop_all()

    def tables(self) -> dict[str, bool]:
        rows = self._con.execute(f"""
            select lower(table_name), coalesce(table_comment, '') from information_schema.tables
            where table_catalog = '{PUBLISHED}' and table_schema = 'main'
        """).fetchall()
        return {name: comment.startswith(_marker(name)) for name, comment in rows}

    def relation(self, name: str) -> str:
        return f"{PUBLISHED}.main.{identifier(name)}"

    def publish(self, marts: Sequence[Mart], outdated: Collection[str]) -> list[str]:
        self._cleanup.callback(self._remove_draft)
        try:
            try:
                notices = self._start_draft()
                self._write_draft(marts, outdated)
            finally:
                self._detach_draft()
            if not self._existed and self._has_content():
                raise CrowdcastError(f"Another program created {self._path}. Build again.")
            self._sibling(".wal").unlink(missing_ok=True)  # left by a file that was deleted
            if os.name == "nt":  # Windows cannot rename over a file that is open
                self._con.execute(f"detach database if exists {PUBLISHED}")
            self._draft.replace(self._path)
        except (OSError, duckdb.Error) as error:
            raise CrowdcastError(
                f"The results could not be written, and {self._path} is unchanged: {error}"
            ) from error
        return notices

    def close(self) -> None:
        self._cleanup.close()

    def _sibling(self, suffix: str) -> Path:
        return self._path.with_name(self._path.name + suffix)

    def _has_content(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    def _name_for_draft(self) -> str:
        """DuckDB 1.1 cannot open a file whose indexes were written under a name other than its own."""
        name = database_name(self._path)
        databases = self._con.execute("select lower(database_name) from duckdb_databases()")
        taken = {"main", PUBLISHED, *(each for (each,) in databases.fetchall())}
        return identifier("crowdcast_draft" if name.lower() in taken else name)

    def _fold_in_log(self) -> None:
        """A writer that crashed left changes in a log, which would not match the next file."""
        if self._sibling(".wal").exists():
            attach_results(self._con, self._path, PUBLISHED, "read_write")
            self._con.execute(f"checkpoint {PUBLISHED}; detach {PUBLISHED}")

    def _start_draft(self) -> list[str]:
        """Leaves it attached, holding all that the results hold."""
        if not self._existed:
            self._attach_empty_draft()
            return []
        (version,) = one_row(
            self._con,
            f"select tags['storage_version'] from duckdb_databases() where database_name = '{PUBLISHED}'",
        )
        if version.startswith(STORAGE_VERSION):
            self._attach_copy()
            return []
        self._attach_empty_draft()
        try:
            self._con.execute(f"copy from database {PUBLISHED} to {self._draft_name}")
        except (duckdb.IOException, duckdb.OutOfMemoryException):
            raise
        except duckdb.Error as error:
            self._detach_draft()
            self._attach_copy()
            return [
                f"{self._path} keeps storage version {version}, which older DuckDB drivers cannot "
                f"open, because of an object of your own in it: {str(error).splitlines()[0]}"
            ]
        return []

    def _attach_empty_draft(self) -> None:
        self._remove_draft()
        self._con.execute(
            f"attach {literal(self._draft)} as {self._draft_name} "
            f"(type duckdb, storage_version '{STORAGE_VERSION}')"
        )
        self._keep_access()

    def _attach_copy(self) -> None:
        self._remove_draft()
        # Closing any handle on a file drops this process's lock on it, so keep this one open.
        original = self._cleanup.enter_context(self._path.open("rb"))
        self._draft.touch(mode=0o600)
        with self._draft.open("wb") as draft:
            shutil.copyfileobj(original, draft)
        if os.name == "nt":
            original.close()
        self._keep_access()
        self._con.execute(f"attach {literal(self._draft)} as {self._draft_name} (type duckdb)")

    def _keep_access(self) -> None:
        if not self._path.exists():
            return
        before = self._path.stat()
        give_owner(self._draft, before)
        after = self._draft.stat()
        # In a group that shares the file, whoever owns it has no more rights than the others.
        is_shared = before.st_mode & stat.S_IWGRP
        if after.st_gid != before.st_gid or (after.st_uid != before.st_uid and not is_shared):
            raise CrowdcastError(
                f"Replacing {self._path} as this user would change its owner or group. Build as its "
                "owner, or let a group that you are both in write it."
            )
        shutil.copystat(self._path, self._draft)

    def _write_draft(self, marts: Sequence[Mart], outdated: Collection[str]) -> None:
        stored = self.tables()
        replaced = [mart.name for mart in marts if mart.name in stored and not mart.append_by]
        for name in (*outdated, *replaced):
            self._con.execute(f"drop table {self._draft_name}.main.{identifier(name)}")
        self._con.execute(f"checkpoint {self._draft_name}")  # frees their space for the new tables

        statements = ["begin"]
        for mart in marts:
            table = f"{self._draft_name}.main.{identifier(mart.name)}"
            if mart.append_by and mart.name in stored:
                statements.append(f"insert into {table} by name {mart.rows_missing_from(table)}")
            else:
                statements.append(f"create table {table} as from {mart.relation}")
            comment = _marker(mart.name) + mart.description
            statements.append(f"comment on table {table} is {literal(comment)}")
            statements += [
                f"comment on column {table}.{identifier(column)} is {literal(description)}"
                for column, description in mart.column_descriptions.items()
            ]
        with self._con.cursor() as transaction:
            transaction.execute(";".join([*statements, "commit", f"checkpoint {self._draft_name}"]))

    def _detach_draft(self) -> None:
        self._con.execute(f"detach database if exists {self._draft_name}")

    def _remove_draft(self) -> None:
        self._draft.unlink(missing_ok=True)
        self._sibling(".draft.wal").unlink(missing_ok=True)
