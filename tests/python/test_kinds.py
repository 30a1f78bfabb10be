"""Each kind of answer, on simulated teams and on small cases whose right value is plain."""

import json

import numpy as np
import pytest

from crowdcast_udfs.quality.marks import matched_overlap, read_marks
from simulated_answers import KINDS, Team
from support import at, build, rows, value, write_csv

HONEST_TEAMS = 3
TEAMS = {
    (name, number): Team(100 * place + number, has_guesser=number == HONEST_TEAMS)
    for place, name in enumerate(KINDS)
    for number in range(HONEST_TEAMS + 1)
}
JOBS = {key: team.job("/".join(map(str, key)), KINDS[key[0]][0]) for key, team in TEAMS.items()}


def plain(job_id, *answers, **columns):
    """An item for each list of answers, given by people p0, p1 and so on."""
    return [
        {
            "job_id": job_id,
            "item_id": item,
            "contributor_id": f"p{person}",
            "label": label,
            **columns,
        }
        for item, labels in enumerate(answers)
        for person, label in enumerate(labels)
    ]


def form(item, person):
    answer = {"animal": "cat" if item % 2 else "dog", "sure": "yes" if person else "no"}
    return json.dumps(answer | ({"comments": "thanks"} if person == 1 else {}))


SMALL = [
    *plain(
        "spelling", ["Yes", "yes ", "yes"], ["NO  way", "no way", "no way"], ["1", "1.0", "nan"]
    ),
    *plain("codes", *[[code] * 3 for code in ("250.0", "250.00", "486", "401.9")] * 4),
    *plain("ids", ["[1, 2]", "[2,1]", "[1, 2]"], ["[3, 7]", "[3, 7]", "[3, 4]"]),
    *plain("wording", *[["Yes, often"] * 3, ["Yes, rarely", "No", "No"]] * 3),
    *plain("form", *[[form(item, person) for person in range(4)] for item in range(40)]),
    *plain("two people", *[["a", "ab"[item % 2]] for item in range(60)], *[["b", "b"]] * 30),
    *plain("taste", *[["a", "a", "a", "b"]] * 60),
    *plain("stated", ["1", "2", "2"], ["5", "5", "4"]),
    *plain("transcript", ["I saw a Van"] * 2 + ["I saw a van"], question="transcription"),
    *plain("corrected", ["cat"], submitted_at=at(1)),
    *plain("corrected", ["dog"], submitted_at=at(2)),
    *plain("reviewed", ["cat"], review_status="Approved"),
    *plain("reviewed", ["dog", "dog", "dog"], review_status="Rejected"),
    *plain("swapped", ["left"], left_id="a", right_id="b"),
    *plain("swapped", ["", "Right"], left_id="b", right_id="a"),
    *(
        row | {"question": f"Is {row['item_id']} odd?"}
        for row in plain("prompts", *["nn", "yy"] * 3)
    ),
    *plain(
        "chinese",
        *[['[{"start":2,"end":4,"label":"地"}]'] * 2 + ["[]"]] * 5,
        text_content="我在北京工作",
    ),
    *plain("nested", ['[{"start":0,"end":9,"label":"A"},{"start":2,"end":4,"label":"B"}]'] * 2),
    *({**row, "job_id": "typo"} for row in JOBS["stars", 0][0]),
    *plain("typo", ["9999", "unsure"]),
]
GOLD = [
    {"job_id": "spelling", "item_id": 2, "label": "1.00"},
    {"job_id": "form", "item_id": 0, "question": "animal", "label": "Dog"},
    {"job_id": "form", "item_id": 1, "label": "cat"},
]


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    labels = write_csv(
        folder / "labels.csv", [row for job, _ in JOBS.values() for row in job] + SMALL
    )
    files = ("--labels", labels, "--gold", write_csv(folder / "gold.csv", GOLD))
    return build(folder, None, None, *files, label_kinds={"stated": {"label": "ratings"}})


def answers(con, job_id, column="label"):
    return value(
        con,
        f"select list({column} order by item_id::int, question) from item_labels where job_id = '{job_id}'",
    )


def truths(name, number=0):
    return list(JOBS[name, number][1].values())


@pytest.mark.parametrize("name", KINDS)
def test_its_kind_is_recognised_and_only_the_guesser_is_accused(con, name):
    of_this_kind = f"job_id like '{name}/%'"
    assert (
        value(con, f"select distinct kind from label_kinds where {of_this_kind}") == KINDS[name][1]
    )
    accused = f"select job_id, contributor_id from contributor_quality where is_unreliable and {of_this_kind}"
    assert rows(con, accused) == [(f"{name}/{HONEST_TEAMS}", "0")]


def test_both_flags_are_one_verdict_with_a_reason(con):
    joined = "contributor_quality as quality full join contributor_replacement using (job_id, contributor_id)"
    agree = "is_unreliable = should_replace and is_unreliable = (verdict = 'unreliable') and quality.reason != ''"
    assert value(con, f"select bool_and(coalesce({agree}, false)) from {joined}")


@pytest.mark.parametrize("name", [name for name in KINDS if name.endswith("classes")])
def test_classes_are_calibrated(con, name):
    confidences, hits, people = [], [], []
    for number in range(HONEST_TEAMS):
        job_id = f"{name}/{number}"
        confidences += answers(con, job_id, "confidence")
        hits += [
            a.lower() == b for a, b in zip(answers(con, job_id), truths(name, number), strict=True)
        ]
        said = value(
            con, f"select avg(accuracy) from contributor_quality where job_id = '{job_id}'"
        )
        people.append(said - TEAMS[name, number].skill.mean())
    assert np.mean(confidences) == pytest.approx(np.mean(hits), abs=0.03)
    assert np.mean(people) == pytest.approx(0, abs=0.03)


def test_harsh_raters_are_corrected_on_a_scale(con):
    truth = np.array(truths("stars"), float)
    by_method = "select list(label::double order by item_id::int) from item_labels_by_method where job_id = 'stars/0' and label_method = 'majority_vote'"
    assert set(answers(con, "stars/0")) == set("12345")
    right = np.mean(np.array(answers(con, "stars/0"), float) == truth)
    assert right > np.mean(value(con, by_method) == truth) + 0.1
    assert np.mean(answers(con, "stars/0", "confidence")) == pytest.approx(right, abs=0.1)
    given = np.array([row["label"] for row in JOBS["stars", 0][0]], float).reshape(-1, 3)
    corrected, plain_mean = answers(con, "stars/0", "mean_rating"), given.mean(axis=1)
    assert np.abs(corrected - truth).mean() < np.abs(plain_mean - truth).mean()
    biases = value(
        con,
        "select list(bias order by contributor_id::int) from contributor_quality where job_id = 'stars/0'",
    )
    assert np.corrcoef(biases, TEAMS["stars", 0].harshness)[0, 1] > 0.95


def test_a_slipped_decimal_point_moves_no_answer(con):
    errors = np.array(answers(con, "estimates/0"), float) - np.array(truths("estimates"), float)
    assert np.abs(errors).max() < 15
    assert np.mean(np.array(answers(con, "prices/0")) == truths("prices")) > 0.93


def test_each_choice_of_a_set_is_judged(con):
    assert np.mean(np.array(answers(con, "topics/0")) == truths("topics")) > 0.9
    assert answers(con, "ids") == ["[1,2]", "[3,7]"]


def test_spans_are_agreed_with_or_without_their_text(con):
    with_text, without = (
        np.mean(np.array(answers(con, f"{name}/0")) == truths(name))
        for name in ("names", "offsets")
    )
    assert with_text > without > 0.85
    listed = "select item_id, span_start, span_end, label from item_spans where job_id = 'names/0'"
    assert set(rows(con, listed)) == {
        (str(item), *span.values())
        for item, label in enumerate(answers(con, "names/0"))
        for span in json.loads(label)
    }
    spans = (
        "select distinct span_start, span_end, label from item_spans where job_id = '{}' order by 1"
    )
    assert rows(con, spans.format("chinese")) == [(2, 4, "地")]
    assert rows(con, spans.format("nested")) == [(0, 9, "A"), (2, 4, "B")]


@pytest.mark.parametrize("name", ["boxes", "regions"])
def test_marks_are_matched_by_overlap(con, name):
    pairs = zip(answers(con, f"{name}/0"), truths(name), strict=True)
    assert np.mean([matched_overlap(read_marks(a), read_marks(b)) for a, b in pairs]) > 0.9
    assert 0.6 < value(con, f"select alpha from job_agreement where job_id = '{name}/0'") < 0.9


def test_comparisons_rank_the_candidates_and_show_each_persons_habits(con):
    ranking = "from candidate_ranking where job_id = 'duels/0'"
    assert value(con, f"select list(candidate_id order by rank) {ranking}") == [
        f"m{n}" for n in range(7, -1, -1)
    ]
    assert value(con, f"select bool_and(score_lower < score and score < score_upper) {ranking}")
    people = f"from contributor_quality where job_id = 'duels/{HONEST_TEAMS}'"
    assert value(con, f"select arg_min(contributor_id, reliability) {people}") == "0"
    assert value(con, f"select arg_max((contributor_id, bias_toward), bias) {people}") == (
        "1",
        "left",
    )
    assert rows(
        con, "select label, left_id, n_labels from item_labels where job_id = 'swapped'"
    ) == [("left", "a", 2)]
    assert rows(
        con,
        "select candidate_id, win_rate from candidate_ranking where job_id = 'swapped' order by rank",
    ) == [("a", 1), ("b", 0)]


def test_spelling_matters_only_where_it_is_the_answer(con):
    assert answers(con, "spelling") == ["yes", "no way", "1"]
    assert value(con, "select alpha from job_agreement where job_id = 'spelling'") == 1
    assert answers(con, "codes")[:2] == ["250.0", "250.00"]
    kinds = dict(rows(con, "select job_id, kind from label_kinds"))
    assert [kinds[job] for job in ("codes", "transcript", "wording", "stated", "typo")] == [
        "exact",
        "exact",
        "categories",
        "ratings",
        "scale",
    ]


def test_each_question_is_judged_on_its_own(con):
    kinds = rows(
        con, "select question, kind, n_labels from label_kinds where job_id = 'form' order by 1"
    )
    assert kinds == [
        ("animal", "categories", 160),
        ("comments", "comments", 0),
        ("sure", "categories", 160),
    ]
    assert value(con, "select min(accuracy) from contributor_quality where job_id = 'form'") > 0.99
    assert value(con, "select question from label_kinds where job_id = 'prompts'") == "label"


def test_thin_evidence_accuses_nobody(con):
    verdicts = "select distinct verdict, reason from contributor_quality where job_id = '{}'"
    for job_id, words in {
        "two people": "two people",
        "taste": "too seldom",
        "ids": "needs 20",
    }.items():
        ((verdict, reason),) = rows(con, verdicts.format(job_id))
        assert (verdict, words in reason) == ("unclear", True)


def test_what_does_not_vote_is_listed(con):
    assert answers(con, "corrected") + answers(con, "reviewed") == ["dog", "cat"]
    assert rows(
        con, "select job_id, reason, count(*) from rejected_labels group by all order by all"
    ) == [
        ("corrected", "replaced", 1),
        ("form", "comment", 40),
        ("form", "missing_question", 1),
        ("reviewed", "rejected_in_review", 3),
        ("spelling", "missing_label", 1),
        ("swapped", "missing_label", 1),
        ("typo", "not_of_the_jobs_kind", 2),
    ]
