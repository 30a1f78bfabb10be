"""Checks on public task logs, where a copy is present."""

import pytest

from support import SHARED, build, rows, value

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
