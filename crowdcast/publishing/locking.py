"""Keep builds out of each other's way, and open a database that another program may hold."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from crowdcast.errors import CrowdcastError
from crowdcast.publishing.access import give_owner
from crowdcast.sql import identifier, literal

PUBLISHED = "crowdcast_published"  # the last results, attached read-only during a build


def database_name(path: Path) -> str:
    """What DuckDB calls the file when it opens it."""
    return path.name.lstrip(".").partition(".")[0]


def attach_results(
    con: duckdb.DuckDBPyConnection, path: Path, alias: str, mode: str = "read_only"
) -> None:
    try:
        con.execute(f"attach {literal(path)} as {identifier(alias)} (type duckdb, {mode})")
    except duckdb.Error as error:
        if "lock" in str(error).lower():
            raise CrowdcastError(
                f"Another program has {path} open for writing. Close it, or have it open the file "
                "read-only (`duckdb -readonly`, or crowdcast.connect()), and try again."
            ) from error
        raise CrowdcastError(f"{path} cannot be opened as a DuckDB database: {error}") from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """One build at a time. The same process may take the lock again."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path}.lock", timeout=0, thread_local=False, is_singleton=True)
        lock.acquire()
        if path.exists():  # or a build by root would lock the owner out
            give_owner(Path(lock.lock_file), path.stat())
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
    with locked(path):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir(mode=0o700)
        except OSError as error:
            raise CrowdcastError(f"Cannot write to {path.parent}: {error}") from error
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
