"""A terminal gets one line that is overwritten; a log or a cron mail gets a line a minute."""

import math
import sys
import time

from crowdcast.cli.summary import printable

SECONDS_BETWEEN_LINES = 60


class Progress:
    def __init__(self) -> None:
        self._last_line_at = -math.inf

    def step(self, text: str) -> None:
        if (
            not overwrite_line(text)
            and time.monotonic() - self._last_line_at > SECONDS_BETWEEN_LINES
        ):
            self._last_line_at = time.monotonic()
            print(text, file=sys.stderr, flush=True)

    def notice(self, text: str) -> None:
        clear_line()
        print("\n".join(map(printable, text.splitlines())), file=sys.stderr, flush=True)


def clear_line() -> None:
    overwrite_line("")


def overwrite_line(text: str) -> bool:
    """Only a terminal can."""
    if is_terminal := sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)
    return is_terminal
