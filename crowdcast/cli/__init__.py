"""The `crowdcast` command: a thin layer over `dbt build` that computes nothing itself."""

import argparse
import gc
import io
import os
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from crowdcast.cli import progress, project, summary
from crowdcast.errors import CrowdcastError
from crowdcast.export import FORMATS, TABLES, export
from crowdcast.inputs.schema import INPUTS
from crowdcast.publishing.locking import workspace


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a job's name may not fit the locale
        sys.stdout.reconfigure(errors="backslashreplace")
    # dbt makes millions of lasting objects, and searching them for cycles takes a fifth of its time.
    gc.set_threshold(1_000_000)
    try:
        arguments.command(arguments)
    except CrowdcastError as error:
        progress.clear_line()
        print(f"crowdcast: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        gc.freeze()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="crowdcast", description="Forecasts for crowdsourced and annotation work."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    demo = commands.add_parser("demo", help="build a simulated crowd and team")
    _add_target_options(demo, "crowdcast_demo")
    demo.set_defaults(command=_demo)

    build = commands.add_parser("build", help="build the tables from your data")
    _add_build_options(build)
    build.add_argument(
        "--selector",
        choices=["standard", "explore", "everything"],
        default="standard",
        help="explore adds the slow statistics; everything also adds the order search",
    )
    build.set_defaults(command=_build)

    refresh = commands.add_parser("refresh", help="build without the backtests, for hourly runs")
    _add_build_options(refresh)
    refresh.set_defaults(command=_build, selector="refresh")

    report = commands.add_parser("report", help="write the results as one HTML file")
    _add_results_options(report)
    report.add_argument("--out", type=Path, metavar="FILE", help="default: beside the results")
    report.set_defaults(command=_report)

    exports = commands.add_parser(
        "export", help="write the main tables as a workbook, CSV or Parquet"
    )
    _add_results_options(exports)
    exports.add_argument(
        "--out", type=Path, metavar="PATH", help="a file or a folder (default: beside the results)"
    )
    exports.add_argument("--format", choices=FORMATS, help="default: that of --out, or else xlsx")
    exports.add_argument(
        "--table",
        nargs="+",
        action="extend",
        default=[],
        choices=TABLES,
        metavar="NAME",
        help=f"default: those with rows, of {', '.join(TABLES)}",
    )
    exports.add_argument("--overwrite", action="store_true", help="replace files that exist")
    exports.set_defaults(command=_export)

    check = commands.add_parser("check", help="say how a task log would be read, without building")
    check.add_argument("tasks", nargs="+", metavar="PATH")
    check.add_argument("--jobs", nargs="+", action="extend", metavar="PATH")
    _add_reading_options(check)
    check.set_defaults(command=_check)

    pull = commands.add_parser("pull", help="fetch a platform's projects as files to build from")
    pull.add_argument("platform", choices=["label-studio"])
    pull.add_argument(
        "--url", required=True, help="the server; the token is in LABEL_STUDIO_API_KEY"
    )
    pull.add_argument("--into", required=True, type=Path, metavar="FOLDER")
    pull.add_argument(
        "--project", nargs="+", action="extend", default=[], help="ids or titles (default: all)"
    )
    pull.add_argument("--timeout", type=int, default=300, metavar="SECONDS", help="for each reply")
    pull.set_defaults(command=_pull)
    return parser


def _add_results_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", type=Path, default=Path("crowdcast.duckdb"), metavar="FILE")
    parser.add_argument("--schema", metavar="NAME", help="if several hold crowdcast's tables")


def _add_build_options(build: argparse.ArgumentParser) -> None:
    for name in INPUTS:
        build.add_argument(
            f"--{name}",
            nargs="+",
            action="extend",
            metavar="PATH",
            help=f"the {name}: a file, folder or glob, or a table in the results file",
        )
    _add_target_options(build, "crowdcast")
    _add_reading_options(build)


def _add_target_options(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument("--db", metavar="FILE", help=f"the results (default: {name}.duckdb)")
    parser.add_argument("--parquet", metavar="FOLDER", help="also publish each table there")
    parser.add_argument(
        "--target", choices=["duckdb", "spark"], default="duckdb", help="the engine"
    )
    parser.add_argument("--master", metavar="URL", help="Spark's master (default: local[*])")
    parser.add_argument("--schema", metavar="NAME", help=f"the results on Spark (default: {name})")
    parser.set_defaults(results_name=name)


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="OURS=YOURS",
        help="map a column, as in submitted_at=Finished; may be repeated",
    )
    parser.add_argument("--as-of", metavar="TIME", help="a time or `now` (default: the last task)")
    parser.add_argument(
        "--timezone", metavar="ZONE", help="for days and shifts, and times with none (default: UTC)"
    )
    parser.add_argument(
        "--holidays", metavar="REGION", help="public holidays to keep, such as US or DE-BY"
    )
    parser.add_argument("--date-order", choices=["dmy", "mdy", "ymd"], help="if dates are in doubt")
    parser.add_argument(
        "--decimal-mark", choices=["point", "comma"], help="if numbers are in doubt"
    )
    parser.add_argument("--vars", default="", metavar="YAML", help="more dbt vars")


def _demo(arguments: argparse.Namespace) -> None:
    from crowdcast.demo import FAIR_WAGE, write_demo

    db = Path(arguments.db or "crowdcast_demo.duckdb").expanduser()
    folder = db.parent / "crowdcast_demo_data"
    inputs = write_demo(folder)
    print(f"This crowd and team are simulated. Their input files are in {folder}.")
    variables = {f"crowdcast_{name}": [str(path)] for name, path in inputs.items()}
    _run(arguments, variables | {"crowdcast_fair_wage": FAIR_WAGE}, "explore")
    if arguments.target == "duckdb":
        _report(argparse.Namespace(db=db, out=None, schema=None))


def _report(arguments: argparse.Namespace) -> None:
    from crowdcast.report import write_report

    out = arguments.out or arguments.db.with_suffix(".html")
    write_report(arguments.db, out, arguments.schema)
    print(f"The report is in {out}.")


def _export(arguments: argparse.Namespace) -> None:
    out, tables = export(
        arguments.db,
        arguments.out,
        arguments.format,
        arguments.table,
        arguments.schema,
        arguments.overwrite,
    )
    print(f"Wrote {', '.join(tables)} to {out}.")


def _build(arguments: argparse.Namespace) -> None:
    _run(arguments, _variables(arguments), arguments.selector)


def _check(arguments: argparse.Namespace) -> None:
    from crowdcast.cli.check import check

    print(check(_variables(arguments)))


def _pull(arguments: argparse.Namespace) -> None:
    if not find_spec("label_studio_sdk"):
        raise CrowdcastError(
            "Pulling is an optional install. In the clone, run: pip install '.[label-studio]'"
        )
    from crowdcast.cli.pull import pull

    pull(arguments.url, arguments.into.expanduser(), arguments.project, arguments.timeout)


def _variables(arguments: argparse.Namespace) -> dict[str, Any]:
    variables = _parse_vars(arguments.vars)
    for name in (*INPUTS, "as_of", "timezone", "holidays", "date_order", "decimal_mark"):
        if value := getattr(arguments, name, None):
            is_text = isinstance(value, str)
            variables[f"crowdcast_{name}"] = project.as_plain_text(value) if is_text else value
    for pair in arguments.column:
        ours, equals, theirs = pair.partition("=")
        if not equals or not isinstance(variables.setdefault("crowdcast_columns", {}), dict):
            raise CrowdcastError(f"--column takes OURS=YOURS, as in submitted_at=Finished: {pair}")
        variables["crowdcast_columns"][ours.strip()] = theirs
    return variables


def _parse_vars(text: str) -> dict[str, Any]:
    try:
        variables = yaml.safe_load(text) or {}
    except yaml.YAMLError:
        variables = None
    if not isinstance(variables, dict):
        raise CrowdcastError(f"--vars takes YAML such as '{{crowdcast_horizon: 48}}', not: {text}")
    return variables


def _run(arguments: argparse.Namespace, variables: dict[str, Any], selector: str) -> None:
    variables["crowdcast_alert_test"] = "none"  # the summary shows them
    if arguments.parquet:
        variables["crowdcast_parquet"] = project.as_plain_text(arguments.parquet)
    run = _run_on_spark if arguments.target == "spark" else _run_on_duckdb
    marts = run(arguments, variables, selector)
    progress.clear_line()
    print(summary.summarise(marts))


def _run_on_duckdb(
    arguments: argparse.Namespace, variables: dict[str, Any], selector: str
) -> summary.Marts:
    if arguments.master or arguments.schema:
        raise CrowdcastError("--master and --schema are for Spark. Add --target spark.")
    db = Path(arguments.db or variables.get("crowdcast_db", f"{arguments.results_name}.duckdb"))
    variables["crowdcast_db"] = project.as_plain_text(str(db))
    with workspace(db) as scratch:
        tempfile.tempdir = str(scratch)  # for unpacked inputs
        try:
            project.build(variables, selector, "duckdb", scratch)
        finally:
            tempfile.tempdir = None
    return summary.open_marts(db.expanduser())


def _run_on_spark(
    arguments: argparse.Namespace, variables: dict[str, Any], selector: str
) -> summary.Marts:
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise CrowdcastError(
            "Spark is an optional install. In the clone, run: pip install '.[spark]'"
        )
    if arguments.db:
        raise CrowdcastError("Spark keeps the results in its catalog. Use --schema, not --db.")
    from crowdcast.spark.marts import open_marts

    schema = arguments.schema or os.environ.get("CROWDCAST_SPARK_SCHEMA", arguments.results_name)
    if not (schema.isidentifier() and schema.isascii()):
        raise CrowdcastError(f"--schema takes letters, digits and underscores, not: {schema}")
    os.environ["CROWDCAST_SPARK_SCHEMA"] = schema
    if arguments.master:
        os.environ["CROWDCAST_SPARK_MASTER"] = arguments.master
    with tempfile.TemporaryDirectory(prefix="crowdcast-") as scratch:
        project.build(variables, selector, "spark", Path(scratch))
    return open_marts(schema)
