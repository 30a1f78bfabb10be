import pytest

from crowdcast import CrowdcastError
from crowdcast.report import write_report
from support import BIN, at, build, job_log, run, succeed

HOSTILE = """</script><img src=x onerror="window.hacked=1"> {{ 7 * 7 }} <b>'&""" + "W" * 80


def test_the_demo_report_draws_its_charts(visit, demo_run, demo):
    page = visit(demo_run[0] / "crowdcast_demo.html")
    (worst,) = demo.execute(
        "select arg_min(job_id, deadline_probability) from job_completion"
    ).fetchone()
    assert page.locator(".job b").first.inner_text() == worst
    for summary in page.locator("#open-jobs .job:not([open]) summary").all()[::-1]:
        summary.click()
    page.locator(".job .js-plotly-plot").nth(10).wait_for()
    assert page.locator("[data-chart]").count() == page.locator(".js-plotly-plot").count() == 16


def test_hostile_text_stays_text_rejected_rows_stay_out_and_it_fits_a_phone(visit, tmp_path):
    log = job_log(HOSTILE, 30, contributor_id=HOSTILE) + job_log("new", 1, first_hour=29)
    log[0]["contributor_id"] = "another"  # so that an alert names the first
    log.append(
        {"job_id": "CONFIDED job", "task_id": "CONFIDED task", "submitted_at": "CONFIDED time"}
    )
    log.append({"job_id": "CONFIDED job", "task_id": "CONFIDED task"})
    jobs = [{"job_id": HOSTILE, "title": HOSTILE, "target_tasks": 900, "deadline_at": at(31)}]
    build(tmp_path, log, jobs, models="persistence")
    succeed(BIN / "crowdcast", "report", "--db", tmp_path / "results.duckdb")
    assert "CONFIDED" not in (tmp_path / "results.html").read_text("utf-8")
    page = visit(tmp_path / "results.html", width=360)
    page.locator(".job summary").last.click()
    assert page.locator(".job b").first.inner_text() == HOSTILE
    assert HOSTILE in page.locator(".alert").last.inner_text()
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("flags", "message"),
    [([], "There are no results"), (["--out", "crowdcast.duckdb"], "names the results file")],
)
def test_a_report_that_cannot_be_made_says_why(tmp_path, flags, message):
    done = run(BIN / "crowdcast", "report", *flags, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr


@pytest.mark.parametrize(
    "content", [b"job_id,submitted_at\n", b"<!doctype html><title>Mine</title>"]
)
def test_only_an_earlier_report_is_overwritten(demo_run, tmp_path, content):
    db, out = demo_run[0] / "crowdcast_demo.duckdb", tmp_path / "out.html"
    out.write_bytes(content)
    with pytest.raises(CrowdcastError, match="is not a crowdcast report"):
        write_report(db, out)
    assert out.read_bytes() == content

    earlier = (demo_run[0] / "crowdcast_demo.html").read_bytes()
    out.write_bytes(earlier[:5000])
    out.chmod(0o600)
    write_report(db, out)
    assert (out.read_bytes() == earlier, out.stat().st_mode & 0o777) == (True, 0o600)
