"""What the project's macros can ask of Python, through `call_plugin`, on either engine."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

from crowdcast.publishing.graph import Graph
from crowdcast.publishing.policy import Publication
from crowdcast.publishing.warehouse import Warehouse
from crowdcast.settings import Settings, read_settings, refuse_unknown_vars


class Actions:
    def __init__(self, warehouse: Warehouse) -> None:
        self._warehouse = warehouse
        self._publication: Publication | None = None
        self.table: dict[str, Callable[..., Any]] = {
            "read_settings": read_settings,
            "load_input": warehouse.load_input,
            "begin_run": self._begin_run,
            "published_table": self._published_table,
            "finish_run": self._finish_run,
        }

    def _begin_run(
        self,
        nodes: Iterable[Mapping[str, Any]],
        settings: Settings,
        given_vars: Mapping[str, Any],
        is_root: bool,
        now: datetime,
    ) -> None:
        refuse_unknown_vars(given_vars)
        self._close()
        # A retry starts later, and may be given more memory.
        may_differ = {"memory_gb", "as_of"} if settings.as_of == now else {"memory_gb"}
        given = {name: each for name, each in given_vars.items() if name != "crowdcast_memory_gb"}
        request = f"{settings.model_dump_json(exclude=may_differ)} {sorted(given.items())}"
        self._publication = Publication(self._warehouse, Graph(nodes), settings, is_root, request)

    def _published_table(self, name: str) -> str | None:
        return self._publication.published(name) if self._publication else None

    def _finish_run(self, results: Iterable[Any], saw_all_rows: bool) -> list[str]:
        statuses = {result.node.unique_id: str(result.status) for result in results}
        try:
            return self._publication.finish(statuses, saw_all_rows) if self._publication else []
        finally:
            self._close()

    def _close(self) -> None:
        if self._publication:
            self._publication.close()
        self._publication = None
