"""`crowdcast report`: one HTML file, with its charts' library inside. It only reads marts."""

from pathlib import Path

import jinja2
from plotly.offline import get_plotlyjs

from crowdcast.errors import CrowdcastError
from crowdcast.notebook import open_results
from crowdcast.report import formatting
from crowdcast.report.content import gather


def write_report(db: Path, out: Path) -> None:
    if out.resolve() == db.resolve():
        raise CrowdcastError(f"--out names the results file, {db}. Give an .html file.")
    with open_results(db) as con:
        content = gather(con)
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("crowdcast.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= formatting.FILTERS
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = pages.get_template("report.html").render(content, plotly=get_plotlyjs())
    try:
        out.write_text(page, encoding="utf-8")
    except OSError as error:
        raise CrowdcastError(f"The report could not be written: {error}") from error
