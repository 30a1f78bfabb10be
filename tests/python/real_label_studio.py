"""Start a real Label Studio on loopback, and fill it with projects that hold its traps."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

TOKEN = "0123456789abcdef0123456789abcdef01234567"
OFFLINE = {
    "LATEST_VERSION_CHECK": "false",
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}
FORM = """<View><Text name="text" value="$text"/>
    <Choices name="tone" toName="text"><Choice value="calm"/><Choice value="angry"/></Choices>
    <Choices name="topics" toName="text" choice="multiple"><Choice value="a"/><Choice value="b"/></Choices>
    <Rating name="stars" toName="text"/>
    <Labels name="names" toName="text"><Label value="PER"/></Labels></View>"""
SINGLE = """<View><Text name="text" value="$text"/>
    <Choices name="topic" toName="text"><Choice value="news"/><Choice value="sport"/></Choices></View>"""


@contextmanager
def server(program, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    options = ["--no-browser", "--data-dir", folder, "--internal-host", "127.0.0.1", "--port", port]
    options += ["--username", "lead@example.com", "--password", "only-for-tests"]
    options += ["--user-token", TOKEN, "--enable-legacy-api-token"]
    with (folder / "log.txt").open("w") as log:
        command = [program, "start", *map(str, options)]
        process = subprocess.Popen(command, env=os.environ | OFFLINE, stdout=log, stderr=log)
    try:
        with httpx.Client(
            base_url=url, headers={"Authorization": f"Token {TOKEN}"}, timeout=60
        ) as api:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    api.get("/health").raise_for_status()
                    break
                time.sleep(1)
            assert process.poll() is None, (folder / "log.txt").read_text()
            yield api
    finally:
        process.terminate()
        process.wait()


def result(name, kind, **value):
    return {"from_name": name, "to_name": "text", "type": kind, "value": value}


def answers(item, person):
    span = {"start": 0, "end": 3, "text": "Ann", "labels": ["PER"]}
    return [
        result("tone", "choices", choices=["calm" if item % 2 else "angry"]),
        result("topics", "choices", choices=["a", "b"][:: 1 - 2 * person] if item % 3 else ["a"]),
        result("stars", "rating", rating=1 + item % 5),
        *[result("names", "labels", **span)] * (item % 4 > 0),
    ]


def fill(api):
    """Project 1 has 12 items for two people each, of which 8 are done. Project 2 has 3 of 5."""

    def post(path, body):
        return api.post(path, json=body).raise_for_status().json()

    def project(title, config, overlap, data):
        number = post(
            "/api/projects/",
            {"title": title, "label_config": config, "maximum_annotations": overlap},
        )["id"]
        return number, [
            post("/api/tasks/", {"project": number, "data": each})["id"] for each in data
        ]

    people = [1, post("/api/users/", {"email": "second@example.com", "username": "second"})["id"]]
    number, items = project(
        "Notes, =with 'quotes'", FORM, 2, [{"text": f"Ann wrote note {n}"} for n in range(12)]
    )
    for item in items[:8]:
        for place, person in enumerate(people):
            made = post(
                f"/api/tasks/{item}/annotations/",
                {
                    "result": answers(item + 1, place),
                    "lead_time": 10 + item,
                    "completed_by": person,
                },
            )
            api.patch(
                f"/api/annotations/{made['id']}/", json={"result": answers(item, place)}
            ).raise_for_status()
    post(
        f"/api/tasks/{items[8]}/annotations/", {"result": [], "was_cancelled": True, "lead_time": 2}
    )
    post(f"/api/tasks/{items[9]}/drafts", {"result": answers(0, 0), "lead_time": 3})
    post(
        "/api/predictions/", {"task": items[10], "result": answers(0, 0), "model_version": "guess"}
    )

    # Its own data has a column that is called like an answer.
    _, items = project(
        "Topics", SINGLE, 1, [{"text": f"Story {n}", "label": f"guess {n % 2}"} for n in range(5)]
    )
    for item in items[:3]:
        post(
            f"/api/tasks/{item}/annotations/",
            {
                "result": [result("topic", "choices", choices=["news" if item % 2 else "sport"])],
                "lead_time": 5,
            },
        )
    project("Empty", SINGLE, 3, [{"text": "Nobody has begun"}] * 4)
    return number
