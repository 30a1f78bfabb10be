"""The logs to fit on, and what the manifest says of them."""

import hashlib
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

MANIFEST = Path(__file__).with_name("sources.toml")


@dataclass(frozen=True)
class Source:
    folder: Path
    about: dict[str, Any]  # from the manifest; empty for a log of your own
    job_ids: list[str]

    @property
    def name(self) -> str:
        return self.folder.name

    def provenance(self) -> dict[str, str]:
        known = {key: self.about[key] for key in ("repository", "commit") if key in self.about}
        return known | {
            "sha256": hashlib.sha256((self.folder / "tasks.parquet").read_bytes()).hexdigest()
        }


def find_sources(folders: Sequence[Path]) -> list[Source]:
    manifest = tomllib.loads(MANIFEST.read_text("utf-8"))
    query = "select distinct job_id::varchar from read_parquet(?)"
    return [
        Source(
            path.parent,
            manifest.get(path.parent.name, {}),
            [job_id for (job_id,) in duckdb.execute(query, [str(path)]).fetchall()],
        )
        for folder in folders
        for path in sorted(folder.resolve().glob("*/tasks.parquet"))
    ]


def folds(sources: Sequence[Source], n_folds: int) -> list[list[str]]:
    """Dealt out by size, so that no fold holds most of the jobs."""
    names = [
        each.name for each in sorted(sources, key=lambda each: (-len(each.job_ids), each.name))
    ]
    return [names[fold::n_folds] for fold in range(min(n_folds, len(names)))]
