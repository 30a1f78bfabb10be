"""What the docs show must run."""

import re
import shutil
import sys

import nbclient
import nbformat
import pytest

from support import BIN, ROOT, rows, succeed

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


EXAMPLE = re.compile(r"```sql\n([^`]*)```\n(?:\n((?:\|.*\n)+))?")


def cell(text):
    """Another processor may round a forecast differently."""
    try:
        return pytest.approx(float(text.replace(",", "")), rel=0.02, abs=0.011)
    except ValueError:
        return text


@pytest.mark.parametrize(
    ("query", "table"),
    [
        pytest.param(*each, id=page.stem)
        for page in PAGES
        for each in EXAMPLE.findall(page.read_text("utf-8"))
    ],
)
def test_each_query_gives_on_the_demo_what_is_shown_under_it(demo, query, table):
    found = [
        [each if type(each) in (int, float) else "" if each is None else str(each) for each in row]
        for row in rows(demo, query)
    ]
    shown = [
        [cell(each.strip()) for each in line.split("|")[1:-1]] for line in table.splitlines()[2:]
    ]
    assert found == shown if table else found


def test_the_readmes_own_log(tmp_path):
    succeed("sh", "-ec", blocks(PAGES[0], "sh")[1].replace(".venv/bin", str(BIN)), cwd=tmp_path)
    assert (
        "reviews"
        in succeed(sys.executable, "-c", blocks(PAGES[0], "python")[0], cwd=tmp_path).stdout
    )


def test_the_notebook_runs(demo_run):
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", 4)
    nbclient.execute(notebook, cwd=demo_run[0])
    assert "forecast_at" in notebook.cells[-1].outputs[0].data["text/plain"]


def test_plain_duckdb_reads_every_mart_from_anywhere(demo_run, tmp_path):
    shutil.copy(demo_run[0] / "crowdcast_demo.duckdb", tmp_path / "moved.duckdb")
    script = """
import duckdb
con = duckdb.connect("moved.duckdb", read_only=True)
for (name,) in con.execute("show tables").fetchall():
    print(name, con.execute(f"select count(*), max(hash(t)) from {name} as t").fetchall()[0][0])
"""
    counts = dict(
        line.split()
        for line in succeed(sys.executable, "-c", script, cwd=tmp_path).stdout.splitlines()
    )
    assert counts["forecasts"] == "144"


def test_every_mart_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for path in (ROOT / "models").rglob("crowdcast__*.sql"):
        assert f"`{path.stem.removeprefix('crowdcast__')}`" in manual


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_table_of_methods_names_real_models():
    models = {path.stem.split("__")[1] for path in (ROOT / "models").rglob("*.sql")}
    table = (ROOT / "docs/methods.md").read_text("utf-8").split("| method |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) - models == {"auto"}
