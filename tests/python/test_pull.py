"""Pulling, from a mock of Label Studio and, under `make test-live`, from a real one."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

import real_label_studio
from crowdcast.cli import main
from real_label_studio import TOKEN
from support import ROOT, build, read, rows


class Mock(BaseHTTPRequestHandler):
    """Answers as Label Studio 1.23 does, with one project a page."""

    def do_GET(self):
        url = urlsplit(self.path)
        path, query = url.path.rstrip("/"), parse_qs(url.query)
        self.server.seen.append(path)
        page = int(query.get("page", [1])[0])
        if self.headers["Authorization"] != f"Token {TOKEN}":
            self.reply(401, {"detail": f"Invalid {self.headers['Authorization']}"})
        elif faults := self.server.faults.get(path):
            self.reply(*faults.pop())
        elif path == "/api/version":
            self.reply(200, {"release": "1.23.2", "edition": "Community"})
        elif path == "/api/projects" and page <= 2:
            project = {"id": page, "title": f"Title {page}", "maximum_annotations": 3}
            project["overlap_cohort_percentage"] = 100 // page
            after = f"{self.server.url}/api/projects/?page=2" if page == 1 else None
            self.reply(200, {"count": 2, "next": after, "results": [project]})
        elif path.endswith("/export"):
            done = [{"id": 1, "completed_by": 1, "created_at": "2024-05-06T09:00:00Z"}]
            items = [{"id": n, "data": {}, "annotations": done[: n == 0]} for n in range(4)]
            self.reply(200, items if query["download_all_tasks"] == ["true"] else items[:1])
        else:
            self.reply(404, {"detail": "Invalid page."})

    def reply(self, status, body):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", TOKEN)
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        server.url, server.seen, server.faults = f"http://127.0.0.1:{server.server_port}", [], {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def pull(url, folder, *options):
    return main(["pull", "label-studio", "--url", str(url), "--into", str(folder), *options])


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_every_page_of_projects_comes_with_its_size_after_a_retry(server, tmp_path):
    server.faults["/api/projects"] = [(503, {})]
    assert pull(server.url, tmp_path) == 0
    assert rows(read(tmp_path), "select job_id, job_title, job_target from typed order by 1") == [
        ("1", "Title 1", 12),
        ("2", "Title 2", 8),
    ]
    assert TOKEN not in str(files(tmp_path))


def test_projects_are_chosen_by_id_or_title(server, tmp_path, capsys):
    assert pull(server.url, tmp_path, "--project", "Title 2") == 0
    assert list(files(tmp_path)) == ["project-2.jsonl"]
    assert pull(server.url, tmp_path, "--project", "1", "3") == 1
    assert "no project 3. There are: 1 (Title 1)" in capsys.readouterr().err


@pytest.mark.parametrize(
    "fault",
    [
        (500, {"detail": TOKEN}),
        (302, {}),
        (200, b'[{"id": 0'),
        (200, [{"id": 0}]),
        (200, b"<html>"),
    ],
)
def test_a_failure_keeps_the_last_file_and_the_token(server, tmp_path, capsys, fault):
    (tmp_path / "project-1.jsonl").write_text("earlier")
    server.faults["/api/projects/1/export"] = [fault] * 9
    assert pull(server.url, tmp_path) == 1
    assert files(tmp_path).keys() == {"project-1.jsonl", "project-2.jsonl"}
    assert files(tmp_path)["project-1.jsonl"] == "earlier"
    printed = capsys.readouterr()
    assert "Project 1 (Title 1) could not be pulled" in printed.err
    assert TOKEN not in str(printed)
    assert "/elsewhere" not in server.seen


@pytest.mark.parametrize("token", ["", "mistaken"])
def test_a_missing_or_wrong_token_names_its_variable(server, tmp_path, capsys, monkeypatch, token):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", token)
    assert pull(server.url, tmp_path) == 1
    printed = capsys.readouterr().err
    assert "LABEL_STUDIO_API_KEY" in printed
    assert "mistaken" not in printed


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    program = ROOT / ".venv-label-studio/bin/label-studio"
    with real_label_studio.server(program, tmp_path_factory.mktemp("server")) as api:
        real_label_studio.fill(api)
        yield api


@pytest.mark.live
def test_a_real_servers_pull_and_exports_all_give_one_result(real, tmp_path, monkeypatch):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", TOKEN)
    assert pull(real.base_url, tmp_path / "pulled/in") == 0
    for kind, suffix in (("JSON", "json"), ("JSON_MIN", "json"), ("CSV", "csv")):
        (tmp_path / kind / "in").mkdir(parents=True)
        for project in (1, 2):
            options = {"exportType": kind, "download_all_tasks": "true"}
            export = real.get(f"/api/projects/{project}/export", params=options).raise_for_status()
            (tmp_path / kind / f"in/project-{project}-at.{suffix}").write_bytes(export.content)

    found = {}
    for folder in tmp_path.iterdir():
        con = build(folder, folder / "in", models="persistence")
        found[folder.name] = [
            rows(con, f"select {query} order by all")
            for query in (
                "job_id, task_id, item_id, contributor_id, submitted_at, time_on_task_ms from tasks",
                "job_id, item_id, question, label, n_labels from item_labels",
            )
        ]
        if folder.name == "pulled":
            assert rows(con, "select title, n_tasks, target_tasks from jobs order by job_id") == [
                ("Notes, =with 'quotes'", 16, 24),
                ("Topics", 3, 5),
            ]
    tasks, answers = found["pulled"]
    assert (len(tasks), len(answers)) == (19, 8 * 4 + 3)
    assert ("1", "1", "tone", "calm", 2) in answers  # as edited
    assert found == dict.fromkeys(found, found["pulled"])
