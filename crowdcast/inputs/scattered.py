"""Platforms that write a folder with a small JSON file for each item, annotation or person."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from crowdcast.inputs import limits
from crowdcast.inputs.table import OWN_FILE

# Label Studio's are numbered, and SageMaker's stand in a folder for each item.
_ONE_OF_MANY = re.compile(r"/\d+(\.json)?$|(?<=/worker-response)/iteration-\d+/\d+/[^/]+\.json$")
# Potato and SageMaker keep other JSON in the folders beside these.
_AMONG_OTHERS = re.compile(r"(.*)/([^/]+/user_state\.json|annotations/worker-response/.+)")


def record_folder(path: Path) -> Path | None:
    """The folder under which this file is read with its like, if it is one record of many."""
    folder, found = _ONE_OF_MANY.subn("", path.absolute().as_posix())
    if not (found and path.is_file() and path.stat().st_size < limits.RECORD_BYTES):
        return None
    # A file without a suffix is nothing else that we read, so a broken one counts as a bad row.
    is_record = _record(path) if path.suffix else path.read_bytes().startswith(b"{")
    return Path(folder) if is_record else None


def without_side_files(files: Iterable[Path]) -> list[Path]:
    found = {file: _AMONG_OTHERS.fullmatch(file.absolute().as_posix()) for file in files}
    roots = {Path(match[1]) for match in found.values() if match}
    return [
        file
        for file, match in found.items()
        if match
        or file.suffix not in (".json", ".jsonl")
        or roots.isdisjoint(file.absolute().parent.parents)
    ]


def gather(paths: list[Path], into: Path) -> Path:
    """One file of them all, since each file costs a query."""
    with into.open("w", encoding="utf-8") as lines:
        for path in paths:
            record = _record(path)
            print(
                json.dumps(record and record | {OWN_FILE: path.absolute().as_posix()}), file=lines
            )
    return into


def _record(path: Path) -> dict[str, Any] | None:
    try:
        record = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
