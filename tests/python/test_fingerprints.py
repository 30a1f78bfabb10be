from support import ROOT, build, rows, value

PAGE = """<!doctype html><meta charset="utf-8"><body style="height: 3000px">
<input name="answer"><input name="secret" type="password"><script>{}
const recorder = crowdcastRecorder({{ taskId: "007" }});</script>"""


def test_events_go_from_the_page_to_the_mart_without_what_was_typed(visit, tmp_path):
    (tmp_path / "task.html").write_text(PAGE.format((ROOT / "crowdcast/recorder.js").read_text()))
    page = visit(tmp_path / "task.html")
    page.mouse.move(100, 100)
    page.wait_for_timeout(150)
    page.mouse.move(400, 500)
    page.focus("[name=answer]")
    page.keyboard.type("zqqzx", delay=20)
    for key in ("Backspace", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("hunter2")
    page.dispatch_event("[name=answer]", "paste")
    page.evaluate("scrollTo(0, 250); dispatchEvent(new Event('blur'))")
    page.wait_for_timeout(200)
    recording = page.evaluate("dispatchEvent(new Event('focus')), recorder.stop()")
    assert not set("zx") & set(recording.replace('"x"', ""))
    assert "secret" not in recording

    (tmp_path / "events.jsonl").write_text(recording)
    con = build(tmp_path, None, None, "--events", tmp_path / "events.jsonl")
    query = """
        select task_id, n_keys, n_unique_keys, n_tabs, n_deletions, n_pastes, n_fields, mouse_travel,
            scroll_travel, seconds_off_focus > 0.15, seconds_between_keys > 0.01
        from task_fingerprints
    """
    assert rows(con, query) == [("007", 7, 5, 1, 1, 1, 1, 500, 250, True, True)]


def test_the_demos_guessers_are_told_by_their_events(demo):
    assert value(demo, "select max(model_auc) from task_quality") > 0.6
    chances = dict(
        rows(
            demo,
            """
        select is_unreliable, avg(chance_right) from task_quality
        join contributor_quality using (job_id, contributor_id) group by 1
        """,
        )
    )
    assert chances[True] < chances[False] - 0.2
