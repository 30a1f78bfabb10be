"""Who may read the files that crowdcast writes: never more people than may read their source."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def give_owner(path: Path, like: os.stat_result) -> None:
    """As far as this user may: only root can give a file away, and only a member set its group."""
    if os.name == "posix":
        for user, group in ((-1, like.st_gid), (like.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(path, user, group)


def restrict(path: Path, like: os.stat_result) -> None:
    allowed = stat.S_IMODE(like.st_mode)
    if path.stat().st_gid != like.st_gid:  # to that file, this group's members are others
        allowed = allowed & ~stat.S_IRWXG | (allowed & stat.S_IRWXO) << 3
    if path.stat().st_mode & 0o077 & ~allowed:
        path.chmod(stat.S_IMODE(path.stat().st_mode) & (allowed | stat.S_IRWXU))


@contextmanager
def private_folder(inside: Path) -> Iterator[Path]:
    """For drafts, which nobody else can open and a rename can put in place."""
    with tempfile.TemporaryDirectory(prefix=".crowdcast-", dir=inside) as folder:
        yield Path(folder)


def put_in_place(draft: Path, path: Path, source: Path | None) -> None:
    """The file keeps its owner or, if new, takes its source's. It is no more open than either."""
    models = [each.stat() for each in (path, source) if each and each.exists()]
    if models:
        give_owner(draft, models[0])
    for model in models:
        restrict(draft, model)
    draft.replace(path)
