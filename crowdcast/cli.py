"""The `crowdcast` command: a thin layer over `dbt build` that computes nothing itself."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from crowdcast import project
from crowdcast.errors import CrowdcastError
from crowdcast.inputs.schema import INPUTS
from crowdcast.summary import summarise


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
    except CrowdcastError as error:
        _end_progress()
        print(f"crowdcast: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="crowdcast", description="Forecasts for crowdsourced and annotation work."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    demo = commands.add_parser("demo", help="build a simulated crowd")
    demo.add_argument("--db", type=Path, default=Path("crowdcast_demo.duckdb"), metavar="FILE")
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
    report.add_argument("--db", type=Path, default=Path("crowdcast.duckdb"), metavar="FILE")
    report.add_argument("--out", type=Path, metavar="FILE", help="default: beside the results")
    report.set_defaults(command=_report)

    check = commands.add_parser("check", help="say how a task log would be read, without building")
    check.add_argument("tasks", nargs="+", metavar="PATH")
    check.add_argument("--jobs", nargs="+", action="extend", metavar="PATH")
    _add_reading_options(check)
    check.set_defaults(command=_check)
    return parser


def _add_build_options(build: argparse.ArgumentParser) -> None:
    for name in INPUTS:
        build.add_argument(
            f"--{name}",
            nargs="+",
            action="extend",
            metavar="PATH",
            help=f"the {name}: a file, folder or glob, or a table in the results file",
        )
    build.add_argument("--db", metavar="FILE", help="the results (default: crowdcast.duckdb)")
    _add_reading_options(build)


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="OURS=YOURS",
        help="map a column, as in submitted_at=Finished; may be repeated",
    )
    parser.add_argument("--as-of", metavar="TIME", help="a time or `now` (default: the last task)")
    parser.add_argument("--timezone", metavar="ZONE", help="for times with none (default: UTC)")
    parser.add_argument("--date-order", choices=["dmy", "mdy", "ymd"], help="if dates are in doubt")
    parser.add_argument(
        "--decimal-mark", choices=["point", "comma"], help="if numbers are in doubt"
    )
    parser.add_argument("--vars", default="", metavar="YAML", help="more dbt vars")


def _demo(arguments: argparse.Namespace) -> None:
    from crowdcast.demo import FAIR_WAGE, write_demo

    folder = arguments.db.parent / "crowdcast_demo_data"
    inputs = write_demo(folder)
    print(f"This crowd is simulated. Its input files are in {folder}.")
    variables = {f"crowdcast_{name}": [str(path)] for name, path in inputs.items()}
    _run(variables | {"crowdcast_fair_wage": FAIR_WAGE}, arguments.db, "explore")
    _report(argparse.Namespace(db=arguments.db, out=None))


def _report(arguments: argparse.Namespace) -> None:
    from crowdcast.report import write_report

    out = arguments.out or arguments.db.with_suffix(".html")
    write_report(arguments.db, out)
    print(f"The report is in {out}.")


def _build(arguments: argparse.Namespace) -> None:
    variables = _variables(arguments)
    db = Path(arguments.db or variables.get("crowdcast_db", "crowdcast.duckdb"))
    _run(variables, db, arguments.selector)


def _check(arguments: argparse.Namespace) -> None:
    from crowdcast.check import check

    print(check(_variables(arguments)))


def _variables(arguments: argparse.Namespace) -> dict[str, Any]:
    variables = _parse_vars(arguments.vars)
    for name in (*INPUTS, "as_of", "timezone", "date_order", "decimal_mark"):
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


def _run(variables: dict[str, Any], db: Path, selector: str) -> None:
    _show_progress("starting dbt")
    variables["crowdcast_db"] = project.as_plain_text(str(db))
    variables["crowdcast_alert_test"] = "none"  # the summary shows them
    project.build(variables, _show_progress, selector)
    _end_progress()
    print(summarise(db.expanduser()))


def _show_progress(step: str) -> None:
    """A terminal gets one line that is overwritten; a log gets a line a step."""
    sys.stderr.write(f"\r\033[K{step}" if sys.stderr.isatty() else f"{step}\n")
    sys.stderr.flush()


def _end_progress() -> None:
    if sys.stderr.isatty():
        _show_progress("")
