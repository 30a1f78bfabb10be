"""crowdcast's models and tests, as publishing needs to see them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

PUBLIC_PREFIX = "crowdcast__"
NEVER_DROPPED = {"forecast_history", "log_landmarks"}  # no build could make them again


class Tier(IntEnum):
    """Each selector builds the tiers up to one. The tables of higher tiers are kept from before."""

    LIVE = 0
    BACKTEST = 1
    ON_REQUEST = 2
    ORDER_SEARCH = 3


# The table that says which build a kept tier comes from.
INFO_TABLES = {
    Tier.BACKTEST: "backtest_info",
    Tier.ON_REQUEST: "exploration_info",
    Tier.ORDER_SEARCH: "order_search_info",
}


@dataclass(frozen=True)
class Schema:
    database: str | None
    name: str
    sql: str


@dataclass(frozen=True)
class Mart:
    name: str
    relation: str  # where dbt builds it
    tier: Tier
    append_by: list[str]  # the key of a table that only ever gains rows
    description: str
    column_descriptions: dict[str, str]

    def rows_missing_from(self, table: str) -> str:
        same_key = " and ".join(f"built.{name} = held.{name}" for name in self.append_by)
        return (
            f"select built.* from {self.relation} as built anti join {table} as held on {same_key}"
        )


class Graph:
    def __init__(self, nodes: Iterable[Mapping[str, Any]]) -> None:
        ours = [
            node
            for node in nodes
            if node["package_name"] == "crowdcast" and node["config"]["enabled"]
        ]
        self._by_name = {node["name"]: node for node in ours if node["resource_type"] == "model"}
        tiers = {node["unique_id"]: _tier(node) for node in self._by_name.values()}
        self.models = {
            node["unique_id"]: _tier(node)
            for node in self._by_name.values()
            if node["config"]["materialized"] != "ephemeral"
        }
        # An alert is news, not a failure.
        self.tests = {
            node["unique_id"]: max(
                (tiers.get(parent, Tier.LIVE) for parent in node["depends_on"]["nodes"]),
                default=Tier.LIVE,
            )
            for node in ours
            if node["resource_type"] == "test" and "alerts" not in node["tags"]
        }
        self.marts = [
            _mart(node) for name, node in self._by_name.items() if name.startswith(PUBLIC_PREFIX)
        ]

    def relation(self, model: str) -> str:
        return str(self._by_name[model]["relation_name"])

    def schema_of(self, model: str) -> Schema:
        node = self._by_name[model]
        return Schema(node["database"], node["schema"], self.relation(model).rpartition(".")[0])

    def whole_tier(self, done: set[str]) -> Tier | None:
        """The highest tier that `done` reaches, if it holds every model and test up to there."""
        top = max((tier for node, tier in self.models.items() if node in done), default=Tier.LIVE)
        needed = {node for node, tier in (self.models | self.tests).items() if tier <= top}
        return top if needed <= done else None


def _tier(node: Mapping[str, Any]) -> Tier:
    return max((tier for tier in Tier if tier.name.lower() in node["tags"]), default=Tier.LIVE)


def _mart(node: Mapping[str, Any]) -> Mart:
    return Mart(
        node["alias"],
        node["relation_name"],
        _tier(node),
        node["config"]["meta"].get("append_by", []),
        node["description"],
        {name: column["description"] for name, column in node["columns"].items()},
    )
