"""Refit the `auto` models from LOGS, which has one folder a source: tasks.parquet and jobs.csv."""

import argparse
import json
import tempfile
from pathlib import Path

import duckdb
import numpy as np

from crowdcast_udfs.auto.fitted import SHIPPED, Coefficients
from fitting import effort, finish, throughput
from fitting.simulated import write_simulated
from fitting.warehouse import Warehouse


def job_sources(logs: Path) -> dict[str, str]:
    query = "select distinct job_id::varchar from read_parquet(?)"
    return {
        job_id: path.parent.name
        for path in logs.glob("*/tasks.parquet")
        for (job_id,) in duckdb.execute(query, [str(path)]).fetchall()
    }


def write(path: Path, coefficients: Coefficients) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [
        f'"{name}": {json.dumps(np.round(values, 4).tolist())}'
        for name, values in coefficients.items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting", description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the shipped ones")
    parser.add_argument(
        "--leave-out", action="store_true", help="write OUT/SOURCE, fitted without each source"
    )
    parser.add_argument("--only", choices=["throughput", "finish", "effort"])
    arguments = parser.parse_args()
    logs = arguments.logs.resolve()
    sources = job_sources(logs)

    with tempfile.TemporaryDirectory() as scratch:
        real = Warehouse(Path(scratch, "real"), logs / "*/tasks.parquet", logs / "*/jobs.csv")
        folder = Path(scratch, "simulated")
        simulated = Warehouse(folder, *write_simulated(folder))
        left_outs: list[str | None] = (
            [*sorted(set(sources.values()))] if arguments.leave_out else [None]
        )
        for name, model in {"finish": finish, "effort": effort, "throughput": throughput}.items():
            if arguments.only not in (None, name):
                continue
            examples = model.examples(*([real] if model is effort else [real, simulated]), sources)
            for left_out in left_outs:
                path = arguments.out / (left_out or "") / f"{name}.json"
                write(path, model.fit(examples, left_out))
                print(path, flush=True)


if __name__ == "__main__":
    main()
