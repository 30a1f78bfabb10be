from collections.abc import Iterator
from contextlib import contextmanager


class CrowdcastError(Exception):
    """A problem that the user can fix. The message names the cause and the remedy."""


@contextmanager
def raised_as(other: type[Exception]) -> Iterator[None]:
    """dbt shows a traceback for any error that is not of its own kinds."""
    try:
        yield
    except CrowdcastError as error:
        raise other(str(error)) from None
