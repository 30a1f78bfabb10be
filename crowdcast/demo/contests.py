"""Simulated contests: many register, few submit, and the skilled more often win."""

from datetime import datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

TYPES = ("design", "code", "bug hunt")
TECHNOLOGIES = ("python", "java", "react", "sql", "ios", "android")
DAY = 86_400


def write_contests(
    folder: Path, now: datetime, n_challenges: int = 250, seed: int = 0
) -> dict[str, Path]:
    """Five months of challenges, as they stand at `now`."""
    rng = np.random.default_rng(seed)
    n_people, end = 2 * n_challenges, now.timestamp()
    keenness, skill = rng.lognormal(0, 1.1, n_people), rng.beta(0.6, 1.8, n_people)
    favourite = rng.integers(len(TECHNOLOGIES), size=n_people)
    challenges, participations = [], []
    for number, start in enumerate(np.sort(rng.uniform(end - 150 * DAY, end, n_challenges))):
        kind, technology = rng.choice(TYPES), rng.integers(len(TECHNOLOGIES))
        length = DAY * rng.integers(3, 15)
        challenges.append(
            {
                "challenge_id": f"challenge-{number}",
                "title": f"Simulated {TECHNOLOGIES[technology]} {kind}, part {number % 9 + 1}",
                "challenge_type": kind,
                "technologies": TECHNOLOGIES[technology],
                "platforms": "web",
                "prize": 100 * rng.integers(1, 20),
                "registration_start_at": int(start),
                "submission_end_at": int(start + length),
            }
        )
        people = np.unique(rng.choice(n_people, rng.integers(2, 25), p=keenness / keenness.sum()))
        registered = start + length * rng.beta(1, 5, len(people))
        fit = skill[people] * np.where(favourite[people] == technology, 1.3, 0.5)
        submitted = registered + (start + length - registered) * rng.beta(3, 1, len(people))
        submits = (rng.random(len(people)) < fit) & (submitted <= end)
        scores = np.minimum(70 + 30 * fit + rng.normal(0, 5, len(people)), 100).round(2) * submits
        is_over = start + length <= end
        participations += [
            {
                "challenge_id": f"challenge-{number}",
                "contributor_id": f"c{people[i]}",
                "registered_at": int(registered[i]),
                "submitted_at": int(submitted[i]) if submits[i] else None,
                "score": scores[i] if submits[i] and is_over else None,
                "won": bool(submits[i] and i == scores.argmax()) if is_over else None,
            }
            for i in np.flatnonzero(registered <= end)
        ]
    files = {name: folder / f"{name}.csv" for name in ("challenges", "participations")}
    for path, rows in zip(files.values(), (challenges, participations), strict=True):
        pyarrow.csv.write_csv(pa.Table.from_pylist(rows), path)
    return files
