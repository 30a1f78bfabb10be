"""The five methods, on simulated contributors whose truth is known."""

import itertools

import numpy as np
import pytest
from statsmodels.stats.inter_rater import fleiss_kappa

from support import BIN, at, build, rows, succeed, value, write_csv

RNG = np.random.default_rng(0)


def labels_of(job_id, n_items, per_item, n_people, answer):
    return [
        {"job_id": job_id, "item_id": item, "contributor_id": person, "label": answer(item, person)}
        for item in range(n_items)
        for person in RNG.choice(n_people, per_item, replace=False)
    ]


def noisy(truth, accuracy, n_classes):
    return truth if RNG.random() < accuracy else RNG.integers(n_classes)


def with_spammers(item, person):
    return ["better", "worse", "tie"][0 if person == 0 else noisy(item % 3, 0.85 * (person > 1), 3)]


def box(item, person):
    corners = (
        RNG.uniform(0, 900, 4)
        if person == 0
        else item * np.array([3, 2, 1, 1]) + RNG.normal(0, 2, 4)
    )
    return str(corners.round(1).tolist())


LABELS = [
    *labels_of("ranked", 600, 7, 12, with_spammers),
    *labels_of("honest", 6000, 5, 500, lambda item, _: noisy(item % 2, 0.7, 2)),
    *labels_of("codes", 200, 5, 10, lambda item, _: noisy(item % 20, 0.8, 20)),
    *labels_of(
        "stars",
        300,
        5,
        10,
        lambda item, person: item % 50 + 10 * (person == 0) + RNG.integers(-3, 4),
    ),
    *labels_of("boxes", 200, 4, 6, box),
    *labels_of("text", 2000, 3, 9, lambda item, _: f"name {noisy(item, 0.9, 10**6)}"),
    *labels_of(
        "spans", 60, 3, 5, lambda item, person: f'[{{"start":{item + (person == 0)},"end":99}}]'
    ),
    *labels_of("single", 10, 1, 3, lambda item, _: item % 2),
    *labels_of("one class", 10, 2, 3, lambda *_: "yes"),
    *labels_of("tie", 1, 2, 2, lambda _, person: "ab"[person]),
    *(
        {"job_id": "repeats", "item_id": 0, "contributor_id": person, "label": label}
        for person, label in ["xa", "xa", "xa", "yb", "zb"]
    ),
    {"job_id": "tie", "item_id": 0, "contributor_id": "", "label": "a"},
]
GOLD = [
    *({"job_id": "ranked", "item_id": item, "expert_id": expert, "label": ["better", "worse", "tie"][item % 3 if expert or item % 20 else (item + 1) % 3]}
      for item in range(200) for expert in range(3)),
    *({"job_id": "stars", "item_id": item, "label": item % 50} for item in range(100)),
    {"job_id": "stars", "item_id": 200, "label": "five"},
]  # fmt: skip


def build_labels(folder, labels, *flags, **variables):
    folder.mkdir(exist_ok=True)
    files = (
        "--labels",
        write_csv(folder / "labels.csv", labels),
        "--gold",
        write_csv(folder / "gold.csv", GOLD),
    )
    return build(folder, None, None, *files, *flags, **variables)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("labels")


@pytest.fixture(scope="module")
def con(folder):
    return build_labels(folder, LABELS, "--selector", "explore")


def answers(con, job_id):
    return value(
        con, f"select list(label order by item_id::int) from item_labels where job_id = '{job_id}'"
    )


def test_each_job_is_read_as_its_kind(con):
    kinds = dict(rows(con, "select job_id, kind from label_kinds where kind != 'categories'"))
    assert kinds == {
        "stars": "ratings",
        "boxes": "vectors",
        "text": "free_text",
        "spans": "spans",
    }


def test_answers_are_right(con):
    truths = {
        "ranked": lambda item: ["better", "worse", "tie"][item % 3],
        "codes": lambda item: str(item % 20),
        "text": lambda item: f"name {item}",
        "spans": lambda item: f'[{{"start":{item},"end":99,"label":null}}]',
    }
    for job_id, truth in truths.items():
        assert (
            np.mean([label == truth(item) for item, label in enumerate(answers(con, job_id))])
            > 0.96
        ), job_id
    assert np.abs(np.array(answers(con, "stars"), dtype=float) - np.arange(300) % 50).mean() < 1
    boxes = np.array([label.strip("[]").split(",") for label in answers(con, "boxes")], dtype=float)
    assert np.abs(boxes - np.arange(200)[:, None] * [3, 2, 1, 1]).mean() < 3
    assert answers(con, "repeats") == ["b"]


def test_thin_evidence_says_so(con):
    query = "select distinct basis, needs_more_labels, confidence is null from item_labels where job_id = '{}'"
    assert rows(con, query.format("single")) == [("nothing_to_compare", True, True)]
    assert rows(con, query.format("tie")) == [("tie", True, False)]
    assert rows(con, query.format("one class")) == [("contributors", False, False)]
    assert rows(
        con, "select distinct accuracy from contributor_quality where job_id = 'single'"
    ) == [(None,)]
    reasons = rows(con, "select job_id, reason from job_agreement where alpha is null order by 1")
    assert reasons == [
        ("one class", "one_class"),
        ("single", "one_contributor_an_item"),
    ]
    assert sorted(rows(con, "select reason from rejected_labels")) == [
        ("missing_contributor_id",),
        ("not_of_the_jobs_kind",),
    ]


def test_spammers_and_biases_are_found(con):
    for table, flag in (
        ("contributor_quality", "is_unreliable"),
        ("contributor_replacement", "should_replace"),
    ):
        assert rows(
            con, f"select contributor_id from {table} where job_id = 'ranked' and {flag} order by 1"
        ) == [("0",), ("1",)]
    first = "from contributor_quality where contributor_id = '0' and job_id ="
    assert rows(con, f"select bias_toward, round(bias, 1) {first} 'ranked'") == [("better", 0.7)]
    assert 6 < value(con, f"select bias {first} 'stars'") < 11


def test_honest_contributors_are_seldom_flagged(con):
    assert (
        value(
            con, "select avg(is_unreliable::int) from contributor_quality where job_id = 'honest'"
        )
        <= 0.01
    )
    assert (
        value(
            con,
            "select avg(should_replace::int) from contributor_replacement where job_id = 'honest'",
        )
        <= 0.02
    )


def test_agreement_matches_its_definitions(con):
    counts = np.zeros((200, 20))
    for label in LABELS:
        if label["job_id"] == "codes":
            counts[label["item_id"], label["label"]] += 1
    kappa, alpha = rows(con, "select kappa, alpha from job_agreement where job_id = 'codes'")[0]
    assert kappa == pytest.approx(fleiss_kappa(counts), abs=1e-6)
    assert alpha == pytest.approx(
        1 - (1 - kappa) * (1000 - 1) / 1000, abs=2e-6
    )  # they differ by (n - 1) / n


def test_methods_are_compared_on_gold_that_they_did_not_see(con):
    ranked = rows(
        con,
        "select label_method, n_items, accuracy from label_method_accuracy where job_id = 'ranked'",
    )
    assert len(ranked) == 6
    assert all(n_items == 200 and accuracy > 0.9 for _, n_items, accuracy in ranked)
    errors = dict(
        rows(con, "select label_method, mae from label_method_accuracy where job_id = 'stars'")
    )
    assert 0.3 < errors["bias_corrected"] < errors["mean"]
    assert 0.3 < errors["auto"] < errors["mean"]


def test_a_few_votes_equal_an_expert_and_the_rest_can_be_saved(con):
    curve = value(
        con,
        "select list(agreement order by n_votes) from agreement_by_votes where job_id = 'ranked' and not is_weighted",
    )
    ((level, needed),) = rows(
        con,
        "select expert_agreement, labels_per_expert from expert_equivalence where job_id = 'ranked' and not is_weighted",
    )
    assert level == pytest.approx(1 - 10 * 4 / 1200, abs=1e-6)
    assert curve[needed - 2] < level <= curve[needed - 1]
    ((saved, accuracy),) = rows(
        con,
        "select share_saved, accuracy from label_savings where job_id = 'ranked' and confidence = 0.85",
    )
    assert saved > 0.4
    assert accuracy > 0.96


def test_the_replay_follows_the_rule_round_by_round(tmp_path):
    votes = np.where(RNG.random((150, 5)) < [0.95, 0.9, 0.85, 0.6, 0.4], "a", "b")
    log = [
        {
            "job_id": "j",
            "item_id": item,
            "contributor_id": person,
            "label": votes[item, person],
            "submitted_at": at(item + person / 9),
        }
        for item, person in itertools.product(range(150), range(5))
    ]
    con = build(tmp_path, log, models="persistence", replacement_percent=70)
    agreed = votes == np.where((votes == "a").sum(axis=1) > 2, "a", "b")[:, None]
    rates = agreed.cumsum(axis=0) / np.arange(1, 151)[:, None]
    falls = [
        next((n for n in range(20, 151) if rates[n - 1, person] < 0.7), None) for person in range(5)
    ]
    lost = [150 - n for n in falls if n]
    assert rows(
        con, "select n_replaced, labels_lost from replacement_replay where threshold = 0.7"
    ) == [(len(lost), sum(lost))]
    share = value(con, "select throughput_share_to_replace from job_quality")
    assert share == pytest.approx((rates[-1] < 0.7).mean()) != 0


def test_neither_row_order_nor_a_job_that_is_set_aside_changes_anything(con, tmp_path):
    large = [{"job_id": "large", "item_id": 0, "contributor_id": 0, "label": "a"}] * 30_001
    again = build_labels(tmp_path, large + LABELS[::-1], max_job_labels=30_000)
    too_large = (
        "select job_id, count(*) from rejected_labels where reason = 'job_too_large' group by 1"
    )
    assert rows(again, too_large) == [("large", 30_001)]
    for table in (
        "item_labels",
        "contributor_quality",
        "item_labels_by_method",
        "contributor_replacement",
    ):
        assert rows(con, f"from {table} order by all") == rows(
            again, f"from {table} order by all"
        ), table


def test_labels_alone_make_a_report(con, folder, visit):
    succeed(BIN / "crowdcast", "report", "--db", folder / "results.duckdb")
    assert "ranked" in visit(folder / "results.html").locator("#quality").inner_text()


def test_later_labels_do_not_make_a_job_too_large_for_an_earlier_time(tmp_path):
    label = {"job_id": "growing", "contributor_id": 0, "label": "a"}
    labels = [label | {"item_id": day, "submitted_at": f"2024-03-0{day}"} for day in range(1, 9)]
    con = build_labels(tmp_path, labels, max_job_labels=5, as_of="2024-03-03 12:00")
    assert value(con, "select count(*) from item_labels where job_id = 'growing'") == 3
