"""Checks on public task logs, where a copy is present."""

import csv

import pytest

from support import SHARED, build, clean, rows, value

LOGS = SHARED / "logs"
pytestmark = pytest.mark.skipif(not LOGS.exists(), reason="no real logs here")


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    return build(tmp_path_factory.mktemp("real"), LOGS / "*/tasks.parquet", LOGS / "*/jobs.csv")


def test_every_completed_task_counts(con):
    given = value(con, f"select count(*) from '{LOGS}/*/tasks.parquet'")
    assert value(con, "select count(*) from tasks") == given


def test_each_model_is_really_fitted_nine_times_in_ten(con):
    shares = rows(
        con, "select avg((fitted_model = model)::int) from backtest_fits group by model, metric"
    )
    assert min(shares) >= (0.9,)


def expected_exports():
    path = SHARED / "exports/EXPECTED.csv"
    exports = csv.DictReader(path.read_text("utf-8").splitlines()) if path.exists() else []
    return [pytest.param(each, id=each["file"]) for each in exports if each["first_submitted_utc"]]


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    paths = [SHARED / "exports" / each.id for each in expected_exports()]
    return clean(tmp_path_factory.mktemp("exports"), *paths, as_of="now")


@pytest.mark.parametrize("expected", expected_exports())
def test_a_real_export_gives_its_true_counts(exports, expected):
    """Unrelated files share job ids, so a row counts here even if another file makes it look odd."""
    query = f"""
        select count(distinct (job_id, coalesce(task_id, row_id::varchar))), count(distinct contributor_id),
            date_trunc('second', max(submitted_at))::timestamp::varchar,
            coalesce(sum(time_on_task_ms), 0) / 1000
        from core_crowdcast__task_rows left join core_crowdcast__rejections using (row_id)
        where coalesce(reason, 'duplicate') in ('duplicate', 'stray_time')
            and contains(source_name, '/{expected["file"]}')
    """
    assert rows(exports, query) == [
        (
            int(expected["tasks"]),
            int(expected["contributors"]),
            expected["last_submitted_utc"],
            pytest.approx(float(expected["total_work_seconds"] or 0), rel=1e-3),
        )
    ]


def test_the_ranking_of_real_votes_matches_the_published_one(functions):
    pairs = SHARED / "pairs"
    query = f"""
        with ranked as (
            select unnest(crowdcast_rank_candidates(list((contributor_id, left_id, right_id, label, false, 1))).candidates, recursive := true)
            from '{pairs}/llmfao.parquet'
        )
        select count(*), max(abs(unweighted_score / theirs - 1))
        from ranked join read_csv('{pairs}/llmfao-bradley-terry.csv') as oracle(candidate_id, theirs) using (candidate_id)
    """
    assert rows(functions, query) == [(59, pytest.approx(0, abs=0.002))]
