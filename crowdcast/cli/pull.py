"""`crowdcast pull label-studio`: the only code that uses the network."""

import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
from label_studio_sdk import LabelStudio
from label_studio_sdk.core.api_error import ApiError

from crowdcast.cli.summary import printable
from crowdcast.errors import CrowdcastError

TOKEN_VARIABLE = "LABEL_STUDIO_API_KEY"
_REMEDIES = {
    3: "It redirects, and the token follows no redirect. Give the final address in --url.",
    401: f"Put a valid token in {TOKEN_VARIABLE}, from Account & Settings.",
    403: "Use the token of someone who may export it.",
    404: "Give the server's own address in --url, without a project's path.",
}


def pull(url: str, into: Path, wanted: Sequence[str], timeout: int) -> None:
    """Each project's file is replaced whole, and one that fails does not hold back the rest."""
    failures = []
    with _client(url, timeout) as client:
        with _explained("The projects"):
            projects = _chosen(list(client.projects.list()), wanted)
        for project in projects:
            name = printable(f"Project {project.id} ({project.title})")
            try:
                with _explained(name):
                    items = client.projects.exports.as_json(project.id, timeout=timeout)
                    if items:
                        _write(items, project, into / f"project-{project.id}.jsonl")
                print(f"{name}: {len(items):,} items")
            except CrowdcastError as error:
                failures.append(str(error))
    if failures:
        raise CrowdcastError("\n".join(failures))


@contextmanager
def _client(url: str, timeout: int) -> Iterator[LabelStudio]:
    parts, token = urlsplit(url), os.environ.get(TOKEN_VARIABLE, "").strip()
    if parts.scheme not in ("http", "https") or parts.username or parts.query or not parts.hostname:
        raise CrowdcastError(
            "--url takes an address such as https://labels.example.com, with no password or query."
        )
    if not token:
        raise CrowdcastError(f"Put your Label Studio token in the variable {TOKEN_VARIABLE}.")
    # A proxy could read the token in a plain request, but not in an encrypted one.
    uses_proxy = parts.scheme == "https"
    with httpx.Client(timeout=timeout, follow_redirects=False, trust_env=uses_proxy) as http:
        with _explained("The projects"):
            client = LabelStudio(
                base_url=url.rstrip("/"), api_key=token, timeout=timeout, httpx_client=http
            )
        yield client


@contextmanager
def _explained(what: str) -> Iterator[None]:
    """A reply or an error's own text may repeat the token, so neither is shown."""
    try:
        yield
    except ApiError as error:
        status = error.status_code or 0
        remedy = _REMEDIES.get(status, _REMEDIES.get(status // 100, "Check --url, or try later."))
        problem = f"the server answered {status}. {remedy}"
    except httpx.TimeoutException:
        problem = "the server took too long. Raise --timeout."
    except httpx.HTTPError as error:
        problem = f"the connection failed ({type(error).__name__}). Check --url and the token."
    except (ValueError, TypeError, KeyError):
        problem = "the reply is not Label Studio's, or was cut short. Check --url."
    except OSError as error:
        problem = f"its file cannot be written ({error.strerror}). Check --into."
    else:
        return
    raise CrowdcastError(f"{what} could not be pulled: {problem}") from None


def _chosen(projects: list[Any], wanted: Sequence[str]) -> list[Any]:
    names = {project.id: {str(project.id), project.title} for project in projects}
    if unknown := set(wanted).difference(*names.values()):
        there = ", ".join(f"{project.id} ({project.title})" for project in projects[:20])
        raise CrowdcastError(printable(f"There is no project {min(unknown)}. There are: {there}."))
    return [each for each in projects if not wanted or names[each.id].intersection(wanted)]


def _write(items: list[dict[str, Any]], project: Any, path: Path) -> None:
    # The overlap may apply to only a share of the items.
    percent = project.overlap_cohort_percentage
    n_overlapping = int(len(items) * (100 if percent is None else percent) / 100 + 0.5)
    target = len(items) + n_overlapping * max((project.maximum_annotations or 1) - 1, 0)
    about = {"project": project.id, "project_title": project.title, "project_target": target}
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".pulling-", dir=path.parent) as folder:
        partial = Path(folder, path.name)
        with partial.open("w", encoding="utf-8") as lines:
            for item in items:
                kept = {key: item[key] for key in ("id", "data", "annotations")}
                print(json.dumps(kept | about), file=lines)
            lines.flush()
            os.fsync(lines.fileno())
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
