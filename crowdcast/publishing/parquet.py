"""The marts as a folder of Parquet files, which no reader can lock."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
from pyarrow.parquet import read_metadata

from crowdcast.errors import CrowdcastError
from crowdcast.publishing.access import private_folder, put_in_place
from crowdcast.publishing.graph import NEVER_DROPPED, Mart
from crowdcast.sql import literal, path_literal

MARKER = "crowdcast_mart"  # a key of the file's metadata. It holds the name: a copy is the user's.


def write_parquet(
    con: duckdb.DuckDBPyConnection, marts: Sequence[Mart], folder: Path, source: Path
) -> None:
    """All are written before any is replaced. Ours that are not in `marts` are removed."""
    paths = {mart.name: folder / f"{mart.name}.parquet" for mart in marts}
    if taken := [path.name for path in paths.values() if path.exists() and not _is_ours(path)]:
        raise CrowdcastError(
            f"{folder} has a file that crowdcast did not make and would replace: "
            f"{', '.join(taken)}. Move it, or name another folder in the var crowdcast_parquet."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with private_folder(folder) as drafts:
            for mart in marts:
                rows = f"from {mart.relation}"
                if mart.append_by and paths[mart.name].exists():  # it may be the only copy
                    held = (
                        f"read_parquet({path_literal(paths[mart.name])}, hive_partitioning = false)"
                    )
                    rows = f"from {held} union all by name {mart.rows_missing_from(held)}"
                con.execute(f"""
                    copy ({rows}) to {literal(drafts / mart.name)}
                    (format parquet, kv_metadata {{{MARKER}: {literal(mart.name)}}})
                """)
            for name, path in paths.items():
                put_in_place(drafts / name, path, source)
        for path in folder.glob("*.parquet"):
            if path.stem not in {*paths, *NEVER_DROPPED} and _is_ours(path):
                path.unlink()
    except (OSError, duckdb.Error) as error:
        raise CrowdcastError(f"The Parquet files could not be written: {error}") from error


def _is_ours(path: Path) -> bool:
    try:
        metadata = read_metadata(path).metadata or {}
    except (OSError, pa.ArrowInvalid):
        return False
    return bool(metadata.get(MARKER.encode()) == path.stem.encode())
