"""Honest teams for every kind of answer, whose truth is known. Person 0 may be made to guess."""

import json

import numpy as np

N_PEOPLE = 12
NAMES = {"Ann Lee": "PER", "Bo": "PER", "Lisbon": "LOC", "New York": "LOC", "Acme Corp": "ORG"}
WORDS = ["the", "met", "in", "today", "and", "left", "for", "with", "said"]


class Team:
    """Skill runs from 0.75 to 0.95, and harshness from a point under to a point over."""

    def __init__(self, seed, has_guesser=False):
        self.rng = np.random.default_rng(seed)
        self.skill = self.rng.uniform(0.75, 0.95, N_PEOPLE)
        self.harshness = self.rng.uniform(-1, 1, N_PEOPLE)
        self.has_guesser = has_guesser

    def job(self, job_id, kind, n_items=300, per_item=3):
        """Its rows, and each item's true label."""
        rows, truths = [], {}
        for item in range(n_items):
            truths[str(item)], answer, columns = kind(self)
            for person in self.rng.choice(N_PEOPLE, per_item, replace=False).tolist():
                label = kind(self)[0] if self.has_guesser and not person else answer(person)
                ids = {"job_id": job_id, "item_id": item, "contributor_id": person}
                rows.append(ids | columns | {"label": label})
        return rows, truths

    def is_right(self, person):
        return self.rng.random() < self.skill[person]


def classes(n_classes):
    def kind(team):
        truth = team.rng.integers(n_classes)

        def answer(person):
            miss = 0 if team.is_right(person) else team.rng.integers(1, n_classes)
            return f"{'Kk'[person % 3 > 0]}{(truth + miss) % n_classes}"

        return f"k{truth}", answer, {}

    return kind


def stars(team):
    truth = team.rng.integers(1, 6)

    def answer(person):
        return str(round(np.clip(truth + team.harshness[person] + team.rng.normal(0, 0.4), 1, 5)))

    return str(truth), answer, {}


def estimates(team):
    truth = team.rng.uniform(20, 80)

    def answer(person):
        value = truth + 5 * team.harshness[person] + team.rng.normal(0, 4 / team.skill[person])
        return f"{value * (10 if team.rng.random() < 0.01 else 1):.1f}"

    return f"{truth:.1f}", answer, {}


def prices(team):
    truth = f"{team.rng.uniform(1, 200):.2f}"
    return truth, lambda person: truth if team.is_right(person) else truth.replace(".", ""), {}


def topics(team):
    truth = team.rng.random(6) < 0.3

    def answer(person):
        said = truth ^ (team.rng.random(6) > (2 + team.skill[person]) / 3)
        return (
            "|".join(
                team.rng.permutation([name for name, on in zip("abcdef", said, strict=True) if on])
            )
            or "[]"
        )

    chosen = [name for name, on in zip("abcdef", truth, strict=True) if on]
    return json.dumps(chosen, separators=(",", ":")), answer, {}


def names_in_text(team):
    text, truth = "", []
    for word in team.rng.choice([*NAMES, *WORDS, *WORDS], 10):
        if word in NAMES:
            truth.append({"start": len(text), "end": len(text) + len(word), "label": NAMES[word]})
        text += word + " "

    def answer(person):
        said = []
        for span in truth[::-1]:
            slips = [{}, {"label": "ORG"}, {"end": min(span["end"] + 4, len(text))}, None]
            slip = {} if team.is_right(person) else slips[team.rng.integers(4)]
            if slip is not None and not (said and (span | slip)["end"] > said[-1]["start"]):
                said.append(span | slip)
        return json.dumps(said)

    return json.dumps(truth, separators=(",", ":")), answer, {"text_content": text}


def names_without_text(team):
    return *names_in_text(team)[:2], {}


def _marks(team, place, keys):
    truth = [
        dict(zip(keys, place(slot), strict=True)) | {"label": team.rng.choice(["car", "van"])}
        for slot in team.rng.choice(8, team.rng.integers(4), replace=False)
    ]

    def answer(person):
        found = [mark for mark in truth if team.is_right(person)]
        return json.dumps(
            [mark | {key: mark[key] + team.rng.normal(0, 1) for key in keys} for mark in found]
        )

    return json.dumps(truth), answer, {}


def boxes(team):
    return _marks(team, lambda slot: (50.0 * slot, 10, 30, 40), ("x", "y", "width", "height"))


def regions(team):
    return _marks(team, lambda slot: (50.5 * slot, 50.5 * slot + 30), ("start", "end"))


def duels(team):
    """Candidate m0 is the weakest, and m7 the strongest. Person 1 leans to the left."""
    left, right = team.rng.choice(8, 2, replace=False)

    def answer(person):
        seen = (left - right) * team.skill[person] + 1.5 * (person == 1) + team.rng.logistic()
        return "tie" if abs(seen) < 0.4 else "left" if seen > 0 else "right"

    return (
        "left" if left > right else "right",
        answer,
        {"left_id": f"m{left}", "right_id": f"m{right}"},
    )


KINDS = {
    **{f"{n} classes": (classes(n), "categories") for n in (2, 5, 50)},
    "1000 classes": (classes(1000), "free_text"),
    "stars": (stars, "scale"),
    "estimates": (estimates, "ratings"),
    "prices": (prices, "ratings"),
    "topics": (topics, "sets"),
    "names": (names_in_text, "spans"),
    "offsets": (names_without_text, "spans"),
    "boxes": (boxes, "boxes"),
    "regions": (regions, "regions"),
    "duels": (duels, "comparisons"),
}
