"""Inside another project, the results are the models where dbt built them."""

from collections.abc import Collection, Sequence

from crowdcast.layout import project_dir
from crowdcast.publishing.graph import PUBLIC_PREFIX, Graph, Mart
from crowdcast.publishing.warehouse import Warehouse


class ResultsInPlace:
    remedy = ""

    def __init__(self, warehouse: Warehouse, graph: Graph) -> None:
        self._warehouse = warehouse
        self._schema = graph.schema_of("crowdcast__build_info")
        # dbt's graph lacks the marts that are switched off.
        files = (project_dir() / "models").rglob(f"{PUBLIC_PREFIX}*.sql")
        self._names = {path.stem.removeprefix(PUBLIC_PREFIX) for path in files}
        self._relations = {mart.name: mart.relation for mart in graph.marts}
        self.place = self._schema.name

    def tables(self) -> dict[str, bool]:
        return dict.fromkeys(self._warehouse.table_names(self._schema) & self._names, True)

    def relation(self, name: str) -> str:
        return self._relations.get(name, f"{self._schema.sql}.{name}")

    def publish(self, marts: Sequence[Mart], outdated: Collection[str]) -> list[str]:
        """An outdated table is emptied and not dropped, as the project's models may read it."""
        for name in outdated:
            self._warehouse.query(f"truncate table {self.relation(name)}")
        return []

    def close(self) -> None:
        pass
