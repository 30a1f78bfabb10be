from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from crowdcast.demo.contests import write_contests
from crowdcast_udfs.contests import compare_groups
from support import at, build, rows, value, write_csv

NOW = at(24 * 200)
CUTOFF = at(24 * 170)
AT_CUTOFF = f"""
    select model, challenge_id, contributor_id, p_winner, p_submitter, p_quitter
    from participation_backtests where cutoff_at = '{CUTOFF}' order by all
"""


def build_contests(folder, files, *flags, **variables):
    inputs = [part for name, path in files.items() for part in (f"--{name}", path)]
    return build(folder, None, None, *inputs, *flags, **variables)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_contests(tmp_path_factory.mktemp("inputs"), NOW, 300, seed=4)


@pytest.fixture(scope="module")
def contests(files, tmp_path_factory):
    days = [at(24 * day).date() for day in (160, 170, 180)]
    folder = tmp_path_factory.mktemp("contests")
    return build_contests(folder, files, "--selector", "explore", contest_cutoffs=days)


def test_rewriting_the_future_changes_no_prediction(contests, files, tmp_path):
    challenges, people = (pd.read_csv(files[name]) for name in ("challenges", "participations"))

    def is_later(times):
        return times >= CUTOFF.timestamp()

    ends = people.challenge_id.map(challenges.set_index("challenge_id").submission_end_at)
    undecided = is_later(ends)
    flips = undecided & (people.submitted_at.isna() | is_later(people.submitted_at))
    people["submitted_at"] = people.submitted_at.mask(flips, ends.where(people.submitted_at.isna()))
    people["submitted"] = people.submitted_at.notna()
    people["won"] = people.submitted.where(undecided, people.won)
    people.loc[undecided, "score"] = 1
    people = people[~is_later(people.registered_at) | (people.index % 2 == 0)]
    challenges.loc[is_later(challenges.submission_end_at), "status"] = "Cancelled"
    challenges.loc[is_later(challenges.registration_start_at), ["prize", "title"]] = [4000, "other"]
    rewritten = {name: tmp_path / f"{name}.csv" for name in files}
    challenges.to_csv(rewritten["challenges"], index=False)
    people.to_csv(rewritten["participations"], index=False)

    other = build_contests(tmp_path, rewritten, contest_cutoffs=[CUTOFF.date()])

    assert flips.sum() > 100
    assert {row[0] for row in rows(contests, AT_CUTOFF)} == {"auto", "paper", "static"}
    assert rows(other, AT_CUTOFF) == rows(contests, AT_CUTOFF)


def test_accuracy_agrees_with_scikit_learn(contests):
    known = contests.sql(
        "from participation_backtests where model = 'auto' and submitted is not null"
    ).df()
    quit_ = ~known.submitted.astype(bool)
    predicted = known.p_quitter >= known[["p_winner", "p_submitter"]].max(axis=1)
    (ours,) = rows(
        contests,
        """select "precision", recall, f_measure, auc, log_loss from participation_accuracy
        where model = 'auto' and outcome = 'quitter'""",
    )
    expected = (
        *metrics.precision_recall_fscore_support(quit_, predicted, average="binary")[:3],
        metrics.roc_auc_score(quit_, known.p_quitter),
        metrics.log_loss(quit_, known.p_quitter),
    )
    assert ours == pytest.approx(expected, abs=1e-4)
    assert ours[3] > 0.6


def test_chances_add_up_and_recommendations_are_ranked(contests):
    sums = "select max(abs(p_winner + p_submitter + p_quitter - 1)) from participation_backtests"
    assert value(contests, sums) < 1e-6
    sizes = rows(
        contests,
        """select is_registered, max(n) from (
            select is_registered, count(*) as n from task_recommendations group by contributor_id, 1
        ) group by 1 order by 1""",
    )
    assert sizes == [(False, 3), (True, 3)]
    assert not rows(
        contests,
        """from task_recommendations join participation_predictions
        using (challenge_id, contributor_id) where not is_registered""",
    )


def test_the_quit_rate_in_the_top_three_follows_the_papers_rule(contests):
    days = contests.sql("from participation_backtests where model = 'paper'").df()
    wins = (days.p_winner >= 0.33) & (days.p_winner >= days.p_submitter)
    picks = pd.concat(
        [
            days[wins].sort_values("p_winner", ascending=False),
            days[~wins & (days.p_submitter >= 0.33)].sort_values("p_submitter", ascending=False),
        ]
    )
    picks = picks.groupby(["cutoff_at", "contributor_id"]).head(3)
    (ours,) = rows(
        contests,
        "select n_recommended, top_three_quit_rate from recommendation_accuracy where model = 'paper'",
    )
    assert len(picks) > 0
    assert ours == pytest.approx((len(picks), 1 - picks.submitted.mean()))


def test_the_papers_analyses_find_what_the_simulation_holds(contests):
    ranks = dict(rows(contests, "select feature, mean_rank from contest_feature_ranking"))
    assert ranks["submission_rate"] < ranks["prize"]
    assert set(rows(contests, "select distinct test_name from contest_comparisons")) == {
        ("mann_whitney",),
        ("kruskal_wallis",),
    }


def test_vargha_delaney_is_the_chance_that_one_group_is_larger():
    first, second = np.random.default_rng(0).integers(9, size=(2, 20)).astype(float)
    difference = first[:, None] - second
    result = compare_groups([first, second])
    assert result["effect"] == pytest.approx(np.mean(difference > 0) + np.mean(difference == 0) / 2)
    assert result["p_value"] == pytest.approx(stats.mannwhitneyu(first, second).pvalue)


def test_a_short_history_with_newcomers_bare_dates_and_a_cancelled_challenge(tmp_path):
    challenges = [
        {"challenge_id": name, "registration_start_at": start, "submission_end_at": end, **more}
        for name, start, end, more in [
            ("past", "2024-03-01", "2024-03-08", {}),
            ("open", "2024-03-09", "2024-03-20", {}),
            ("empty", "2024-03-09", "2024-03-20", {}),
            ("gone", "2024-03-09", "2024-03-20", {"status": "Cancelled"}),
            ("backwards", "2024-03-09", "2024-03-01", {}),
        ]
    ]
    people = [
        {"challenge_id": name, "contributor_id": who, "registered_at": day, "submitted": submitted}
        for name, who, day, submitted in [
            ("past", "a", "2024-03-02", "yes"),
            ("past", "b", "2024-03-02", "no"),
            ("open", "a", "2024-03-10", ""),
            ("open", "new", "2024-03-13", ""),
            ("gone", "a", "2024-03-10", ""),
            ("unheard of", "a", "2024-03-10", ""),
        ]
    ]
    con = build_contests(
        tmp_path,
        {
            "challenges": write_csv(tmp_path / "challenges.csv", challenges),
            "participations": write_csv(tmp_path / "participations.csv", people),
        },
    )
    assert rows(
        con,
        "select challenge_id, contributor_id, status from participation_predictions order by all",
    ) == [("open", "a", "history_too_short"), ("open", "new", "history_too_short")]
    assert (
        value(con, "select p_no_submission from challenge_outlook where challenge_id = 'empty'")
        == 1
    )
    assert "is >99%. Invite" in value(
        con, "select alert from challenge_outlook where challenge_id = 'empty'"
    )
    assert rows(con, "select reason, challenge_id from rejected_contest_rows order by all") == [
        ("ends_before_it_starts", "backwards"),
        ("unknown_challenge", "unheard of"),
    ]


def test_mistyped_and_partial_rows_do_not_mislead(tmp_path):
    files = {name: tmp_path / f"{name}.csv" for name in ("challenges", "participations")}
    files["challenges"].write_text("""challenge_id,registration_start_at,submission_end_at,prize
        old,2024-01-20,2024-01-30,5
        open,2024-02-01,2024-02-20,TBD
        open,,2024-02-21,5
        typo,2204-02-01,2204-02-20,5""")
    files[
        "participations"
    ].write_text("""challenge_id,contributor_id,registered_at,submitted_at,submitted,placement
        old,first,2024-01-21,2024-01-29,yes,1
        old,unplaced,2024-01-21,2024-01-29,yes,
        old,late,2024-01-21,2024-02-04,no,
        old,mistyped,2024-01-21,2204-01-29,,
        old,placeholder,2024-01-21,1970-01-01,,
        old,twice,2024-01-21,,,
        old,twice,2024-01-28,2024-01-29,,
        open,undated,1970-01-01,,yes,
        open,waiting,2024-02-10,,,
        open,waiting,2204-02-10,,yes,""")
    con = build_contests(
        tmp_path, files, contest_cutoffs=["2024-01-25", "2023-12-01"], contest_models="auto"
    )
    assert rows(con, "select challenge_id, n_submissions, alert from challenge_outlook") == [
        ("open", 1, None)
    ]
    assert value(con, "select contributor_id from participation_predictions") == "waiting"
    outcomes = dict(rows(con, "select contributor_id, actual from participation_backtests"))
    assert outcomes == {
        "first": "winner",
        "unplaced": "submitter",
        "late": "quitter",
        "mistyped": "submitter",
        "placeholder": "quitter",
        "twice": "submitter",
    }
    assert rows(
        con, "select challenge_id, reason, unread_values from rejected_contest_rows order by all"
    ) == [
        ("old", "duplicate", None),
        ("old", "used_without_a_value", "submitted_at: 1970-01-01 00:00:00+00"),
        ("old", "used_without_a_value", "submitted_at: 2204-01-29 00:00:00+00"),
        ("open", "future_time", None),
        ("open", "missing_time", None),
        ("open", "used_without_a_value", "prize: TBD"),
        ("typo", "future_time", None),
    ]


def test_an_as_of_time_that_is_now_knows_what_is_cancelled(tmp_path):
    now = datetime.now(UTC).replace(microsecond=0)
    span = {"registration_start_at": now - timedelta(5), "submission_end_at": now + timedelta(5)}
    challenges = [
        {"challenge_id": status, "status": status, **span} for status in ("Active", "Cancelled")
    ]
    people = [{"challenge_id": each["challenge_id"], "contributor_id": "a"} for each in challenges]
    files = {
        "challenges": write_csv(tmp_path / "challenges.csv", challenges),
        "participations": write_csv(tmp_path / "participations.csv", people),
    }
    con = build_contests(tmp_path, files, "--as-of", now, contest_models="auto")
    assert value(con, "select challenge_id from challenge_outlook") == "Active"
