import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import sync_playwright

import awkward_work
import crowdcast
from support import BIN, ROOT, SEEDED, missing, succeed

settings.register_profile("seeded", SEEDED)
settings.load_profile("seeded")
SLOWEST = ("test_spark", "test_faults", "test_installing", "test_own_project", "test_plain_dbt")


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.stem not in SLOWEST)


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        terminalreporter.write_line(f"{report.nodeid}: {report.longrepr[2]}")


@pytest.fixture(scope="session")
def functions():
    con = duckdb.connect()
    crowdcast.register(con)
    return con


def once_for_all_workers(tmp_path_factory, name, command):
    """Runs `command(folder)` there, and returns the folder with what it printed."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    folder.mkdir(exist_ok=True)
    printed = folder / "printed.txt"
    with FileLock(folder / "lock"):
        if not printed.exists():
            printed.write_text(succeed(*command(folder), cwd=folder).stdout, "utf-8")
    return folder, printed.read_text("utf-8")


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    return once_for_all_workers(tmp_path_factory, "demo", lambda _: [BIN / "crowdcast", "demo"])


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    folder, _ = once_for_all_workers(tmp_path_factory, "awkward", awkward_work.command)
    return SimpleNamespace(db=folder / "results.duckdb", hostile=awkward_work.HOSTILE)


@pytest.fixture(scope="session")
def demo(demo_run):
    return crowdcast.connect(demo_run[0] / "crowdcast_demo.duckdb")


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        missing("git")
    folder = tmp_path_factory.mktemp("repository")
    listed = succeed("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.stdout.splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    succeed("git", "init", "--initial-branch=main", cwd=folder)
    succeed("git", "add", ".", cwd=folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    succeed("git", *author, "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(BIN / "python", "-m", "build", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture
def visit():
    """Opens a file in headless Chromium. Any console error or request elsewhere fails the test."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    problems = []
    with sync_playwright() as playwright:
        if not (program or Path(playwright.chromium.executable_path).exists()):
            missing("Chromium")
        browser = playwright.chromium.launch(
            executable_path=program or playwright.chromium.executable_path
        )

        def open_page(path, width=1200):
            page = browser.new_page(viewport={"width": width, "height": 800})
            page.on(
                "console", lambda message: message.type == "error" and problems.append(message.text)
            )
            page.on("pageerror", problems.append)
            page.on(
                "request",
                lambda request: (
                    request.url.startswith(("file:", "data:", "blob:"))
                    or problems.append(request.url)
                ),
            )
            page.goto(path.as_uri())
            return page

        yield open_page
        browser.close()
    assert problems == []
