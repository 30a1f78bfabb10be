"""`crowdcast report`: one HTML file, with its charts' library inside. It only reads marts."""

import re
from pathlib import Path

import jinja2
from plotly.offline import get_plotlyjs

from crowdcast import formatting
from crowdcast.errors import CrowdcastError
from crowdcast.notebook import open_marts
from crowdcast.publishing.access import private_folder, put_in_place
from crowdcast.report.content import gather

_START_OF_A_REPORT = re.compile(rb"<!doctype html>.*<title>crowdcast, ", re.DOTALL)
_FILTERS = (
    "number",
    "counted",
    "money",
    "percent",
    "chance",
    "on_time",
    "day",
    "moment",
    "finish",
    "finish_range",
)


def write_report(db: Path, out: Path, schema: str | None = None) -> None:
    out = out.expanduser()
    if out.resolve() == db.resolve():
        raise CrowdcastError(f"--out names the results file, {db}. Give an .html file.")
    with open_marts(db, schema) as con:
        content = gather(con)
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("crowdcast.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {name: getattr(formatting, name) for name in _FILTERS}
    pages.filters |= {"zip": zip, "name_in": lambda job_id, names: names.get(job_id, job_id)}
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = pages.get_template("report.html").render(content, plotly=get_plotlyjs())
    try:
        _refuse_to_replace_other_files(out)
        path = out.resolve()
        with private_folder(path.parent) as drafts:
            (drafts / "report").write_text(page, encoding="utf-8")
            put_in_place(drafts / "report", path, source=db)
    except OSError as error:
        raise CrowdcastError(f"The report could not be written: {error}") from error


def _refuse_to_replace_other_files(out: Path) -> None:
    if out.is_file():
        with out.open("rb") as file:
            start = file.read(1000)
        if not start or _START_OF_A_REPORT.match(start):
            return
    if out.exists():
        raise CrowdcastError(
            f"{out} is not a crowdcast report, so it is left as it is. Give --out another name."
        )
