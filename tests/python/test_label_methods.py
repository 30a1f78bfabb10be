"""The measures and methods of labels against independent ones, and what holds for any labels."""

import itertools
import json

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from crowdcast_udfs.quality import comparisons
from crowdcast_udfs.quality.kinds import KINDS
from crowdcast_udfs.quality.questions import split
from crowdcast_udfs.quality.reading import Style

# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability": four observers, twelve units.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
PUBLISHED = [
    (unit, observer, value)
    for observer, values in enumerate(OBSERVERS)
    for unit, value in enumerate(values)
    if value != "."
]


def infer(functions, labels, method, gold=None, text=None):
    votes = [
        {"item_id": f"{i:03}", "contributor_id": str(w), "label": str(y), "weight": 1}
        for i, w, y in labels
    ]
    texts = text and [{"item_id": vote["item_id"], "text_content": text} for vote in votes]
    query = "select crowdcast_infer_labels(?, ?, ?, ?, ?)"
    return functions.execute(query, [votes, gold, texts, method, method in KINDS]).fetchone()[0]


def alpha_by_definition(labels, distance):
    units = [[y for i, _, y in labels if i == item] for item in {i for i, *_ in labels}]
    units = [unit for unit in units if len(unit) > 1]
    pooled = [y for unit in units for y in unit]
    observed = sum(
        distance(*pair) / (len(unit) - 1)
        for unit in units
        for pair in itertools.permutations(unit, 2)
    )
    return 1 - observed * (len(pooled) - 1) / sum(
        itertools.starmap(distance, itertools.permutations(pooled, 2))
    )


def test_alpha_gives_the_published_values(functions):
    assert alpha_by_definition(PUBLISHED, lambda a, b: a != b) == pytest.approx(0.743, abs=5e-4)
    for kind, alpha in {"categories": 0.743, "scale": 0.815}.items():
        assert infer(functions, PUBLISHED, kind)["agreement"]["alpha"] == pytest.approx(
            alpha, abs=5e-4
        )


def overlap_of_cells(cells):
    def distance(first, second):
        a, b = cells(first), cells(second)
        return 1 - 2 * len(a & b) / (len(a) + len(b)) if a or b else 0

    return distance


def characters(label):
    return {
        (at, span["label"])
        for span in json.loads(label)
        for at in range(span["start"], span["end"])
    }


def one_box_distance(first, second):
    a, b = (
        {(x, y) for x in range(box["x"], box["x"] + box["width"]) for y in range(box["height"])}
        for (box,) in map(json.loads, (first, second))
    )
    return 1 - len(a & b) / len(a | b)


def jaccard_distance(first, second):
    a, b = set(json.loads(first)), set(json.loads(second))
    return 1 - len(a & b) / len(a | b) if a or b else 0


RNG = np.random.default_rng(0)
MEASURED = {
    "ratings": (lambda item: item + RNG.normal(), lambda a, b: (a - b) ** 2),
    "vectors": (
        lambda item: [item + RNG.normal(), RNG.normal()],
        lambda a, b: np.square(np.subtract(a, b)).sum(),
    ),
    "sets": (lambda item: json.dumps(sorted({item % 3, int(RNG.integers(5))})), jaccard_distance),
    "spans": (
        lambda item: json.dumps(
            [
                {
                    "start": item % 9,
                    "end": item % 9 + int(RNG.integers(1, 5)),
                    "label": "AB"[int(RNG.random() < 0.2)],
                }
            ]
        ),
        overlap_of_cells(characters),
    ),
    "boxes": (
        lambda item: json.dumps(
            [
                {
                    "x": item % 9,
                    "y": 0,
                    "width": int(RNG.integers(2, 5)),
                    "height": int(RNG.integers(2, 4)),
                }
            ]
        ),
        one_box_distance,
    ),
}


@pytest.mark.parametrize("kind", MEASURED)
def test_alpha_matches_its_definition_under_each_distance(functions, kind):
    answer, distance = MEASURED[kind]
    labels = [(item, person, answer(item)) for item in range(25) for person in range(1 + item % 4)]
    alpha = infer(functions, labels, kind)["agreement"]["alpha"]
    assert alpha == pytest.approx(alpha_by_definition(labels, distance))


def test_the_unweighted_ranking_is_a_logistic_regression():
    left, right = RNG.integers(6, size=(2, 4000))
    outcome = np.digitize(0.4 * (left - right) + RNG.logistic(size=4000), [-0.5, 0.5]) / 2
    design = (np.eye(6)[left] - np.eye(6)[right]) @ np.vstack([np.eye(5), -np.ones(5)])
    expected = sm.GLM(outcome, design, sm.families.Binomial()).fit()
    found = comparisons.rank(left, right, 0 * left, outcome, np.ones(4000))
    np.testing.assert_allclose(found.unweighted[:5], expected.params, atol=1e-3)
    np.testing.assert_allclose(found.error[:5], expected.bse, rtol=0.01)


def plain_dawid_skene(labels, iterations):
    item, person, said = np.array(labels).T
    chances = np.zeros((item.max() + 1, said.max() + 1))
    np.add.at(chances, (item, said), 1)
    chances /= chances.sum(axis=1, keepdims=True)
    for _ in range(iterations):
        confusions = np.zeros((person.max() + 1, *[said.max() + 1] * 2))
        np.add.at(confusions, (person, said), chances[item])
        confusions = confusions.clip(min=1e-10) / confusions.clip(min=1e-10).sum(
            axis=1, keepdims=True
        )
        logs = np.tile(np.log(chances.mean(axis=0)), (len(chances), 1))
        np.add.at(logs, item, np.log(confusions[person, said]))
        chances = np.exp(logs) / np.exp(logs).sum(axis=1, keepdims=True)
    return chances


@pytest.mark.parametrize(("per_item", "n_classes"), [(3, 3), (30, 3), (8, 20)])
def test_dawid_skene_matches_its_textbook_form(functions, per_item, n_classes):
    """Among many classes only those that were given compete, which seldom changes an answer."""
    labels = [
        (
            i,
            w,
            i % n_classes
            if RNG.random() < 0.25 + w / 100 + n_classes / 100
            else RNG.integers(n_classes),
        )
        for i in range(50 * n_classes)
        for w in RNG.choice(32, per_item, replace=False)
    ]
    items = infer(functions, labels, "dawid_skene(7)")["items"]
    expected = plain_dawid_skene(labels, 7)
    assert np.mean([int(item["label"]) for item in items] == expected.argmax(axis=1)) > 0.98
    if n_classes == 3:
        np.testing.assert_allclose(
            [item["confidence"] for item in items], expected.max(axis=1), atol=1e-9
        )


EDGES = st.tuples(st.integers(0, 12), st.integers(0, 5))
SPANS = st.lists(
    st.builds(
        lambda at, name: {"start": at[0], "end": sum(at), "label": name},
        EDGES,
        st.sampled_from("Aab"),
    ),
    max_size=2,
)
CELLS = {
    **dict.fromkeys(("categories", "exact", "scale"), st.integers(0, 14)),
    "ratings": st.sampled_from([0, 17.96, 1796, -3, 1e12]),
    "vectors": st.lists(st.integers(0, 3), min_size=2, max_size=2),
    "sets": st.lists(st.sampled_from("abC"), max_size=3).map(json.dumps),
    **dict.fromkeys(("spans", "regions"), SPANS.map(json.dumps)),
    "comparisons": st.sampled_from(["left", "tie", "right"]),
}


@pytest.mark.parametrize("kind", CELLS)
@given(data=st.data())
def test_any_labels_get_an_answer_of_their_kind_in_any_order(functions, kind, data):
    def read(cell):
        return (
            KINDS[kind].read(str(cell), Style(n_dimensions=2 if kind == "vectors" else 1)).spelling
        )

    cells = data.draw(
        st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 3)), CELLS[kind], min_size=1)
    )
    labels = [(*key, read(cell)) for key, cell in cells.items()]
    gold = data.draw(
        st.none() | CELLS[kind].map(lambda cell: [{"item_id": "004", "label": read(cell)}])
    )
    text = data.draw(st.sampled_from([None, "Ann met Bo in Rome", "東京 に"]))
    verdict = infer(functions, labels, kind, gold, text)
    assert verdict == infer(functions, labels[::-1], kind, gold, text)
    assert len(verdict["items"]) == len({item for item, *_ in labels})
    for item in verdict["items"]:
        said = [label for number, _, label in labels if f"{number:03}" == item["item_id"]]
        assert read(item["label"]) is not None
        assert item["confidence"] is None or 0 <= item["confidence"] <= 1
        if kind in ("ratings", "scale") and not (gold and item["item_id"] == "004"):
            assert (
                kind == "scale"
                or min(map(float, said)) - 1e-9
                <= float(item["label"])
                <= max(map(float, said)) + 1e-9
            )
            assert len(set(said)) > 1 or item["label"] == said[0]
    assert all(0 <= each["n_right"] <= each["n_checked"] + 1e-9 for each in verdict["contributors"])


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ('{"a": "x", "b": ""}', [("a", None, "x")]),
        ('{"taskAnswers": "[{\\"sure\\":{\\"yes\\":True,\\"no\\":False}}]"}', [("sure", None, "yes")]),
        ('{"stars": "[{\\"rating\\": 4}]", "tags": "{\\"choices\\": [\\"a\\", \\"b\\"]}"}', [("stars", "rating", "4"), ("tags", None, '["a","b"]')]),
        ('[{"task": "T0", "value": [{"task": "T1", "value": "Yes"}]}, {"task": "T2", "value": []}]', [("T1", None, "Yes"), ("T2", None, "[]")]),
        ('[{"from_name": "q", "type": "choices", "value": {"choices": ["a"]}}, {"type": "relation"}]', [("q", "choices", "a")]),
        ("{}", [(None, None, None)]),
        ("{not json", [(None, None, "{not json")]),
    ],
)  # fmt: skip
def test_an_answer_is_split_into_its_questions(text, answers):
    assert split(text) == answers
