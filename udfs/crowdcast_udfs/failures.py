"""A fault on one job's data must not sink the other jobs, and must not pass unseen."""

import logging
import sys

logger = logging.getLogger("crowdcast")
_logged: set[tuple[str, str]] = set()


def log_failure(what: str) -> None:
    """Call it while handling the error. Each cause is logged once, however many jobs share it."""
    cause = (what, repr(sys.exception()))
    if cause not in _logged:
        _logged.add(cause)
        logger.exception("%s failed for a job, and the build goes on. Please report this:", what)
