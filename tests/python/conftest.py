import os

import duckdb
import pytest
from hypothesis import HealthCheck, settings

import crowdcast
from support import BIN, succeed

settings.register_profile(
    "seeded",
    max_examples=int(os.environ.get("CROWDCAST_TEST_EXAMPLES", "60")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def functions():
    con = duckdb.connect()
    crowdcast.register(con)
    return con


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, succeed(BIN / "crowdcast", "demo", cwd=folder).stdout


@pytest.fixture(scope="session")
def demo(demo_run):
    return crowdcast.connect(demo_run[0] / "crowdcast_demo.duckdb")
