"""Only a whole, tested set of tables from one reading of the inputs is published, on any engine."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from crowdcast.errors import CrowdcastError
from crowdcast.publishing.graph import INFO_TABLES, NEVER_DROPPED, Graph, Mart, Tier
from crowdcast.publishing.in_place import ResultsInPlace
from crowdcast.publishing.warehouse import Warehouse
from crowdcast.settings import Settings
from crowdcast.sql import literal

EARLIER_BUILDS = "int_crowdcast__earlier_builds"
UNFINISHED = "crowdcast_unfinished_build"  # what a failed build got done, for `dbt retry`
PASSED = ("success", "pass", "warn")


class Publication:
    """One run of dbt, from its first hook to its last."""

    def __init__(
        self, warehouse: Warehouse, graph: Graph, settings: Settings, is_root: bool, request: str
    ) -> None:
        """`request` is the same for two runs that were asked for the same results."""
        self._warehouse, self._graph, self._settings = warehouse, graph, settings
        self._is_root = is_root
        self._work_schema = graph.schema_of(EARLIER_BUILDS)
        self._results = (
            warehouse.open_results(settings) if is_root else ResultsInPlace(warehouse, graph)
        )
        try:
            self._stored = self._results.tables()
            self._refuse_to_replace_foreign_tables()
            # Once another build has published, an unfinished one is out of date.
            last_build = self._last_published() if is_root else None
            self._key = hashlib.sha256(f"{request} {last_build}".encode()).hexdigest()
            self._done_before = self._take_unfinished()
        except BaseException:
            self.close()
            raise

    def published(self, name: str) -> str | None:
        """A table of the last results, if they stand apart from dbt's own."""
        return self._results.relation(name) if self._is_root and self._stored.get(name) else None

    def finish(self, statuses: Mapping[str, str], saw_all_rows: bool) -> list[str]:
        """Returns what the user should be told."""
        ran = {node for node in statuses if node in self._graph.models | self._graph.tests}
        # A model that is built again leaves those after it out of date.
        earlier = set() if ran & self._done_before else self._done_before
        passed = earlier | {node for node in ran if statuses[node] in PASSED}
        tier = self._graph.whole_tier(earlier | ran) if saw_all_rows else None
        if tier is None:
            is_expected = self._is_root or self._settings.parquet
            unchanged = "last results" if self._is_root else "Parquet files"
            return (
                [_PARTIAL.format(unchanged)]
                if is_expected and ran & set(self._graph.models)
                else []
            )
        if not ran <= passed:
            self._keep_unfinished(passed)
            return []
        return self._publish(tier)

    def close(self) -> None:
        self._results.close()

    def _publish(self, top: Tier) -> list[str]:
        marts = self._graph.marts
        fresh = [mart for mart in marts if mart.tier <= top]
        kept_tiers = {tier for tier in Tier if tier > top and self._describes_this_work(tier)}
        kept = NEVER_DROPPED | {mart.name for mart in marts if mart.tier in kept_tiers}
        left = {name for name, is_ours in self._stored.items() if is_ours} - _names(fresh)
        if not self._is_root and not self._follows_other_work():
            kept |= left - _names(marts)  # as dbt leaves any model that is switched off
        if self._settings.parquet:
            stored = [
                replace(mart, relation=self._results.relation(mart.name))
                for mart in marts
                if mart.name in left & kept
            ]
            self._warehouse.write_parquet(fresh + stored, self._settings)

        notices = []
        if Tier.BACKTEST not in kept_tiers and self._has_rows(left, "backtest_info"):
            notices.append(_OTHER_WORK)
        return notices + self._results.publish(fresh, left - kept)

    def _has_rows(self, among: set[str], name: str) -> bool:
        return name in among and bool(
            self._warehouse.query(f"select 1 from {self._results.relation(name)}")
        )

    def _describes_this_work(self, tier: Tier) -> bool:
        return bool(
            self._stored.get(INFO_TABLES[tier])
            and self._warehouse.query(f"""
                select 1 from {self._results.relation(INFO_TABLES[tier])}
                inner join {self._graph.relation(EARLIER_BUILDS)} using (built_at)
                where is_same_work limit 1
            """)
        )

    def _follows_other_work(self) -> bool:
        latest = self._warehouse.query(f"""
            select distinct built_at, is_same_work from {self._graph.relation(EARLIER_BUILDS)}
            order by built_at desc limit 2
        """)
        return not all(is_same for _, is_same in latest[1:])

    def _last_published(self) -> list[tuple[object, ...]] | None:
        relation = self.published("build_info")
        return self._warehouse.query(f"select built_at from {relation}") if relation else None

    def _refuse_to_replace_foreign_tables(self) -> None:
        names = _names(self._graph.marts)
        if taken := sorted(name for name in names if self._stored.get(name) is False):
            raise CrowdcastError(
                f"{self._results.place} has a table that crowdcast did not make and would replace: "
                f"{', '.join(taken)}. Rename it, or {self._results.remedy}."
            )

    def _take_unfinished(self) -> set[str]:
        """It is removed at once, so that nothing vouches for the tables of a run that is killed."""
        if UNFINISHED not in self._warehouse.table_names(self._work_schema):
            return set()
        table = f"{self._work_schema.sql}.{UNFINISHED}"
        rows = self._warehouse.query(f"select passed from {table} where build_key = '{self._key}'")
        self._warehouse.query(f"drop table {table}")
        return {node for (passed,) in rows for node in passed.splitlines()}

    def _keep_unfinished(self, passed: set[str]) -> None:
        nodes = literal("\n".join(passed))
        self._warehouse.query(
            f"create table {self._work_schema.sql}.{UNFINISHED} as "
            f"select '{self._key}' as build_key, {nodes} as passed"
        )


def _names(marts: list[Mart]) -> set[str]:
    return {mart.name for mart in marts}


_PARTIAL = (
    "crowdcast published nothing, as this run did not build and test a whole set of its tables. "
    "The {} are unchanged. To publish, run `dbt build`, whole or without the backtests."
)
_OTHER_WORK = "The last backtests were of other work, and are removed. A full build makes new ones."
