"""A small refit, end to end."""

import json
import math
import sys
import tomllib
from datetime import timedelta

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from crowdcast.demo.crowd import JobPlan, simulate_tasks
from crowdcast_udfs.auto.fitted import SHIPPED
from crowdcast_udfs.auto.outlook import outlooks
from crowdcast_udfs.auto.situation import Question, Record, Situation
from fitting.examples import Examples
from fitting.sources import MANIFEST
from support import ROOT, START, at, daily_counts, succeed, write_csv


@pytest.mark.slow
def test_a_refit_writes_coefficients_that_forecast(tmp_path, monkeypatch):
    plans = [JobPlan(f"job-{number}", START + timedelta(9 * number), 600, 4) for number in range(4)]
    source = tmp_path / "logs" / "mine"
    source.mkdir(parents=True)
    log = pa.concat_tables(simulate_tasks(plan, at(9999), seed) for seed, plan in enumerate(plans))
    pq.write_table(log, source / "tasks.parquet")
    write_csv(source / "jobs.csv", [{"job_id": plan.job_id, "target_tasks": 600} for plan in plans])
    options = ("--out", tmp_path / "out", "--simulated", 4, "--steps", 60)
    succeed(sys.executable, "-m", "fitting", source.parent, *options, cwd=ROOT)

    assert list(json.loads((tmp_path / "out/crowd.json").read_text())["fitted_on"]) == [
        "mine",
        "simulated",
    ]
    tasks = daily_counts(100)
    known = Situation(Record(0.0, 0.0, -360_000.0, float(tasks.sum()), math.nan, tasks=tasks))
    (shipped,) = outlooks([known], [Question(24)])
    monkeypatch.setenv("CROWDCAST_COEFFICIENTS", str(tmp_path / "out"))
    (refitted,) = outlooks([known], [Question(24)])
    assert not refitted.has_failed
    assert 144 / 10 < refitted.coming.sum() < 144 * 10  # so few steps give the scale and no more
    assert refitted.coming.sum() != shipped.coming.sum()


def test_a_source_that_is_left_out_has_no_weight():
    sources = np.array(["small", *["large"] * 4, "left out", "simulated"])
    shares = Examples(sources, np.ones(7), {}).shares(["left out"], {"simulated": 0.4})
    assert np.allclose(shares, [0.2, 0.1, 0.1, 0.1, 0.1, 0, 0.4])


def test_the_shipped_coefficients_name_the_manifests_sources():
    manifest = tomllib.loads(MANIFEST.read_text("utf-8"))
    for path in SHIPPED.glob("*.json"):
        fitted_on = json.loads(path.read_text())["fitted_on"]
        assert set(fitted_on) - {"simulated"} == {
            name
            for name, about in manifest.items()
            if path.stem != "effort" or "is_team" not in about
        }
