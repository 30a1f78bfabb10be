"""Refit the `auto` models. Each of LOGS has one folder a source: tasks.parquet and jobs.csv."""

import argparse
import json
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from crowdcast_udfs.auto.distribution import CHOICE_FEATURES, CROWD_FEATURES
from crowdcast_udfs.auto.effort import FEATURES as EFFORT_FEATURES
from crowdcast_udfs.auto.fitted import SHIPPED, Coefficients, Features
from fitting import choice, crowd, effort
from fitting.simulator import kind_of, write_simulated
from fitting.sources import Source, find_sources, folds
from fitting.warehouse import Warehouse
from fitting.windows import windows

FEATURES: dict[str, Features] = {
    "effort": EFFORT_FEATURES,
    "crowd": CROWD_FEATURES,
    "choice": CHOICE_FEATURES,
}


def write(
    folder: Path, model: str, values: Coefficients, sources: Iterable[Source], n_simulated: int
) -> None:
    fitted_on = {source.name: source.provenance() for source in sources}
    sections: dict[str, Mapping[str, object]] = {
        "fitted_on": fitted_on
        | ({"simulated": {"workplaces": n_simulated}} if model != "effort" else {}),
        "features": FEATURES[model],
        "values": {name: np.round(each, 4).tolist() for name, each in values.items()},
    }
    blocks = [
        f'"{title}": {{\n'
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in entries.items())
        + "\n}"
        for title, entries in sections.items()
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{model}.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n", "utf-8")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting", description=__doc__)
    parser.add_argument("logs", type=Path, nargs="+", metavar="LOGS")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the shipped ones")
    parser.add_argument(
        "--leave-out", type=int, nargs="?", const=4, default=0, metavar="FOLDS",
        help="also write OUT/SOURCE, fitted without that source and the others of its fold (default: 4 folds)",
    )  # fmt: skip
    parser.add_argument(
        "--simulated", type=int, default=600, metavar="N", help="how many workplaces"
    )
    parser.add_argument(
        "--steps", type=int, default=crowd.STEPS, metavar="N", help="of training a network"
    )
    arguments = parser.parse_args(argv)
    if not (sources := find_sources(arguments.logs)):
        parser.error("LOGS has no folder with a tasks.parquet.")
    if arguments.leave_out and arguments.out == SHIPPED:
        parser.error("--leave-out needs --out.")

    names = {job_id: source.name for source in sources for job_id in source.job_ids}
    ends_early = {source.name for source in sources if source.about.get("ends_early")}
    teams = {source.name for source in sources if source.about.get("is_team")}
    with tempfile.TemporaryDirectory() as scratch:
        files = {"tasks": "tasks.parquet", "jobs": "jobs.csv"}
        real = Warehouse(
            Path(scratch, "real"),
            {name: [each.folder / file for each in sources] for name, file in files.items()},
        )
        effort_examples = effort.examples(real, names)
        seen = [
            window._replace(
                is_finished=window.is_finished and names[window.job_id] not in ends_early
            )
            for window in windows(real, n_hours=96, n_shares=10)
        ]
        folder = Path(scratch, "simulated")
        simulated = Warehouse(folder, write_simulated(folder, arguments.simulated))
        for number, window in enumerate(windows(simulated, n_hours=8, n_shares=3)):
            names[window.job_id] = kind_of(window.job_id)
            if (
                names[window.job_id] != "simulated teams" or number % 3 == 0
            ):  # they have far more jobs
                seen.append(window)

    crowd_examples = crowd.examples(seen, names)
    for left_out in [[], *folds(sources, arguments.leave_out)]:
        fitted = {
            "effort": effort.fit(effort_examples, [*left_out, *teams]),
            "crowd": crowd.fit(crowd_examples, left_out, arguments.steps),
        }
        fitted["choice"] = choice.fit(choice.examples(seen[::4], names, fitted["crowd"]), left_out)
        used = [source for source in sources if source.name not in left_out]
        for folder in [arguments.out / name for name in left_out] or [arguments.out]:
            for model, values in fitted.items():
                write(
                    folder,
                    model,
                    values,
                    [each for each in used if model != "effort" or each.name not in teams],
                    arguments.simulated,
                )
            print(folder, flush=True)


if __name__ == "__main__":
    main()
