import csv
import re
from datetime import UTC, datetime, timedelta

import pytest

from crowdcast import CrowdcastError, formatting
from crowdcast.report import write_report
from support import BIN, rows, run, succeed, value

DECIDING_CELLS = """[...document.querySelectorAll("td:nth-child(2)")]
    .filter((cell) => cell.checkVisibility()).map((cell) => cell.getBoundingClientRect().right)"""


@pytest.fixture
def page(visit, demo_run):
    return visit(demo_run[0] / "crowdcast_demo.html")


@pytest.fixture(scope="module")
def awkward_report(awkward):
    succeed(BIN / "crowdcast", "report", "--db", awkward.db)
    return awkward.db.with_suffix(".html")


def shown_jobs(page):
    return page.locator(".job:visible .name b").all_inner_texts()


def card(page, job_id):
    return page.locator(".job", has=page.locator(".name b").get_by_text(job_id, exact=True))


def test_the_summary_the_report_and_the_tables_agree(page, demo_run, demo):
    lines = [re.split(r"  +", line) for line in demo_run[1].splitlines()]
    printed = [cells for cells in lines if len(cells) == 6 and "days" not in cells][1:8]
    assert shown_jobs(page) == [cells[0] for cells in printed]
    assert shown_jobs(page)[:4] == ["medical-02", "team-03", "search-03", "news-04"]
    for job_id, done, _, finish, on_time, cost in printed:
        text = card(page, job_id).locator("summary").inner_text()
        for part in (*finish.rstrip(")").split(" ("), done.capitalize(), on_time.strip("-"), cost):
            assert part in text, job_id
    progress = value(
        demo, "select round(100 * progress) from job_completion where job_id = 'medical-02'"
    )
    assert printed[0][1] == f"{progress:.0f}%"
    for job_id, action in rows(demo, "select job_id, action from job_alerts"):
        assert action in card(page, job_id).inner_text()


def test_a_jobs_people_and_items_can_be_copied_and_saved(page, demo):
    card(page, "medical-02").get_by_text("people to replace").click()
    quality = page.locator("#quality details[open]")
    people = dict(
        rows(
            demo,
            """
        select contributor_id, reason from contributor_replacement where should_replace and job_id = 'medical-02'
    """,
        )
    )
    listed = [row.split("\t") for row in quality.locator("tbody tr").all_inner_texts()]
    assert {cells[0].strip(): cells[2].strip() for cells in listed} == people != {}

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    quality.get_by_text("Copy ids").first.click()
    quality.get_by_text(f"Copied {len(people)} ids").wait_for()
    assert set(page.evaluate("navigator.clipboard.readText()").split()) == set(people)
    with page.expect_download() as download:
        quality.get_by_text("Save as CSV").last.click()
    saved = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    in_doubt = "select item_id from item_labels where needs_more_labels and job_id = 'medical-02'"
    assert sorted((row["item_id"],) for row in saved) == sorted(rows(demo, in_doubt))


def test_it_says_when_a_simple_rule_did_better_and_whom_to_invite(page, demo):
    errors = rows(
        demo,
        """
        pivot (select progress, model, median_factor_off from completion_accuracy)
        on model in ('auto', 'linear_pace') using any_value(median_factor_off)
    """,
    )
    sentence = page.locator("#trust > p").first.inner_text()
    for progress, ours, theirs in errors:
        assert (f"at {progress:.0%} done (off by {theirs - 1:.0%}" in sentence) == (theirs < ours)
    assert "RMSLE" not in page.locator("#trust").inner_text()

    challenge = page.locator("#contests details").first
    challenge.evaluate("(fold) => fold.open = true")
    best = value(
        demo,
        f"""
        select arg_min(contributor_id, p_quitter) from task_recommendations
        where not is_registered and challenge_id = '{challenge.locator(".name b").inner_text()}'
    """,
    )
    assert challenge.locator("td").first.inner_text() == best


def test_days_off_people_plans_and_budgets_are_shown(page):
    team = page.locator("#days [data-name^='team-03'] span").all_inner_texts()
    assert [day for day, text in enumerate(team) if text == "off"] == [1, 2, 3, 8, 9]
    assert "Mon 24 Mar to Fri 28 Mar: staff-2 is off." in page.locator("#days").inner_text()
    assert "team-03" in page.locator("#people tr", has_text="staff-6").inner_text()
    plans = page.locator("#scenarios .whole").first.locator("td:first-child").all_inner_texts()
    assert plans == ["As things stand", "lend two", "cut scope", "hire two", "The advice"]
    assert "19,000 USD" in page.locator("#money tbody tr").first.inner_text()


def test_every_chart_is_drawn_and_a_range_answers_the_pointer(page):
    chart = page.locator(".js-plotly-plot").nth(1)
    box = chart.bounding_box()
    chart.hover(position={"x": 0.7 * box["width"], "y": 0.7 * box["height"]})
    assert re.search(
        r"Mar: [\d,]+ expected, [\d,]+ to [\d,]+", chart.locator(".hovertext").text_content()
    )
    page.evaluate(
        "document.querySelectorAll('.job:not([hidden]), .fold').forEach((fold) => fold.open = true)"
    )
    page.locator(".js-plotly-plot").nth(22).wait_for()
    assert page.locator("[data-chart]").count() == page.locator(".js-plotly-plot").count() == 23


def test_paper_gets_a_page_of_its_own_and_the_theme_follows_the_system(page):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.emulate_media(media="print")
    assert background() == "rgb(255, 255, 255)"
    assert "Move staff-1 from team-02 to team-03" in page.locator(".on-paper").inner_text()


def test_search_and_filters_reach_jobs_past_the_first_page(visit, awkward_report):
    page = visit(awkward_report)
    assert len(shown_jobs(page)) == 15
    assert "late plan" in shown_jobs(page)[:2]
    page.get_by_label("Planned").check()
    assert shown_jobs(page) == ["late plan"]
    page.get_by_label("Open", exact=True).check()
    page.get_by_role("searchbox").fill("ONE HOUR")
    assert shown_jobs(page) == ["one hour"]
    card(page, "one hour").locator("summary").click()
    page.locator(".job:visible .bars path").wait_for()
    assert "Fri 1 Mar, 09:" in card(page, "one hour").inner_text()  # in Tokyo
    page.get_by_role("searchbox").fill("")
    page.locator("#jobs").get_by_text("Show more").click()
    assert len(shown_jobs(page)) == 22


def test_hostile_text_stays_text_private_text_stays_out_and_it_fits_a_phone(
    visit, awkward, awkward_report
):
    assert "CONFIDED" not in awkward_report.read_text("utf-8")
    page = visit(awkward_report, width=390)
    page.evaluate(
        "document.querySelectorAll('details:not([hidden])').forEach((fold) => fold.open = true)"
    )
    assert awkward.hostile in shown_jobs(page)
    assert awkward.hostile in card(page, awkward.hostile).locator(".alert").last.inner_text()
    assert page.locator("#rankings td").first.inner_text() == "best"
    assert "7 of 7" in page.locator("#quality [data-name^=answers]").inner_text()  # two who differ
    assert "1 item cannot be checked" in page.locator("#quality [data-name^=alone]").inner_text()
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert max(page.evaluate(DECIDING_CELLS)) <= 390
    with page.expect_download() as download:
        page.locator("#quality [data-name^=answers]").get_by_text("Save as CSV").last.click()
    assert '"\'=1+1"' in download.value.path().read_text("utf-8")


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (34, 40, "Wed 30 Dec, 10:00 to 16:00"),
        (10, 40, "Tue 29 Dec, 10:00 to Wed 30 Dec, 16:00"),
        (10, 24 * 30, "Tue 29 Dec 2026 to Thu 28 Jan 2027"),
        (10, 24 * 3650, "Tue 29 Dec to never"),
    ],
)
def test_a_range_of_dates_reads_one_way(first, last, expected):
    now = datetime(2026, 12, 29, tzinfo=UTC)
    assert (
        formatting.finish_range(now + timedelta(hours=first), now + timedelta(hours=last), now)
        == expected
    )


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
