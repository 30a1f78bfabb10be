"""What an engine must offer for publishing."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from crowdcast.inputs.options import ReadOptions
from crowdcast.publishing.graph import Mart, Schema
from crowdcast.settings import Settings


class Results(Protocol):
    """Where users read the marts."""

    place: str  # as the user knows it
    remedy: str  # how to choose another

    def tables(self) -> dict[str, bool]:
        """Each name in use, and whether the table is ours."""

    def relation(self, name: str) -> str: ...

    def publish(self, marts: Sequence[Mart], outdated: Collection[str]) -> list[str]:
        """Returns what the user should be told."""

    def close(self) -> None: ...


class Source(NamedTuple):
    description: str  # how it was read
    notices: list[str]  # what the user should be told


class Warehouse(Protocol):
    def query(self, sql: str) -> list[Any]: ...

    def table_names(self, schema: Schema) -> set[str]: ...

    def load_input(
        self, name: str, given: Any, table: str, options: ReadOptions
    ) -> list[Source]: ...

    def open_results(self, settings: Settings) -> Results:
        """The results of crowdcast on its own, which dbt never builds in."""

    def write_parquet(self, marts: Sequence[Mart], settings: Settings) -> None: ...
