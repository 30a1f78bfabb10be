"""A file, sheet or relation as something that SQL can read."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import duckdb

from crowdcast.errors import CrowdcastError

OWN_FILE = "crowdcast_file"  # the column that names a record's file, where many are read as one


def plain(name: str) -> str:
    """A column's name without what people change: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


@dataclass(frozen=True)
class Field:
    name: str
    sql: str
    type: str = "VARCHAR"

    @property
    def text(self) -> str:
        if self.type.endswith("]") or self.type.startswith(("STRUCT", "MAP")):
            return f"to_json({self.sql})::varchar"
        if self.type in ("DOUBLE", "FLOAT"):  # pandas stores whole numbers with gaps as floats
            return f"nullif(regexp_replace({self.sql}::varchar, '\\.0$', ''), 'nan')"
        return self.sql if self.type == "VARCHAR" else f"{self.sql}::varchar"


@dataclass
class Table:
    con: duckdb.DuckDBPyConnection
    name: str
    fields: list[Field]
    scan: str  # stands after `from`; it has a column `row_fault`, for a row that is malformed
    repair: Callable[[], str] | None = None  # makes a scan of a file that DuckDB refuses as it is
    separator: str | None = None  # of a delimited file
    notices: dict[str, str] = dataclasses.field(
        default_factory=dict
    )  # by the column whose mapping ends them

    def find(self, *names: str) -> Field | None:
        """The first of `names` that is here; exact spelling wins over a loose match."""
        for name in names:
            exact = [field for field in self.fields if field.name == name]
            found = exact or [field for field in self.fields if plain(field.name) == plain(name)]
            if len(found) > 1:
                raise CrowdcastError(
                    f"{self.name} has more than one column `{name}` ({listed(found)}). Rename one."
                )
            if found:
                return found[0]
        return None

    def run(self, statement: Callable[[str], str]) -> list[tuple[Any, ...]]:
        """Run the SQL that `statement` makes from the scan."""
        try:
            return self.con.execute(statement(self.scan)).fetchall()
        except duckdb.InvalidInputException:
            if not self.repair:
                raise
        self.scan, self.repair = self.repair(), None
        return self.run(statement)


def listed(fields: Iterable[Field], most: int = 60) -> str:
    names = [f"`{field.name[:60]}`" for field in fields]
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "") or "no columns"
