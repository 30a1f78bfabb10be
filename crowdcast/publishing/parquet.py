"""The marts as a folder of Parquet files, which no reader can lock."""

from collections.abc import Mapping
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow.parquet import read_metadata

from crowdcast.errors import CrowdcastError
from crowdcast.publishing.access import private_folder, put_in_place
from crowdcast.publishing.graph import NEVER_DROPPED
from crowdcast.sql import literal

MARKER = "crowdcast_mart"  # a key of the file's metadata. It holds the name: a copy is the user's.


def write_parquet(
    con: duckdb.DuckDBPyConnection, relations: Mapping[str, str], folder: Path, source: Path
) -> None:
    """All are written before any is replaced. Ours that are not in `relations` are removed."""
    paths = {name: folder / f"{name}.parquet" for name in relations}
    if taken := [path.name for path in paths.values() if path.exists() and not _is_ours(path)]:
        raise CrowdcastError(
            f"{folder} has a file that crowdcast did not make and would replace: "
            f"{', '.join(taken)}. Move it, or name another folder in the var crowdcast_parquet."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with private_folder(folder) as drafts:
            for name, relation in relations.items():
                con.execute(f"""
                    copy (from {relation}) to {literal(drafts / name)}
                    (format parquet, kv_metadata {{{MARKER}: {literal(name)}}})
                """)
            for name, path in paths.items():
                put_in_place(drafts / name, path, source)
        for path in folder.glob("*.parquet"):
            if path.stem not in {*relations, *NEVER_DROPPED} and _is_ours(path):
                path.unlink()
    except (OSError, duckdb.Error) as error:
        raise CrowdcastError(f"The Parquet files could not be written: {error}") from error


def _is_ours(path: Path) -> bool:
    try:
        metadata = read_metadata(path).metadata or {}
    except (OSError, pa.ArrowInvalid):
        return False
    return bool(metadata.get(MARKER.encode()) == path.stem.encode())
