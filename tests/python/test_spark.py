"""The same marts on both engines. `make test-spark` also runs the cases marked `spark_in_full`."""

import json
import os
import shutil
import socket
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from crowdcast.demo import FAIR_WAGE
from crowdcast.demo.team import Assignment, Person, Squad, simulate_squad
from parity import differences
from simulated_answers import KINDS, Team
from support import (
    BIN,
    SHARED,
    at,
    bare_environment,
    dbt_command,
    install,
    job_log,
    missing,
    run,
    succeed,
    write_csv,
)

pyspark = pytest.importorskip("pyspark")

LOOPBACK = {"SPARK_LOCAL_IP": "127.0.0.1"}


@pytest.fixture(autouse=True)
def java():
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        missing("Java")


ODD_NAME = "it's ${env:HOME} \\ 日本"
TEXTS = [
    "two words",
    " a\tb\nc ",
    "東京に行く。今日",
    "สวัสดีครับ ok",
    "naïve\u00a0café\u200bx",
    "",
    None,
]
ANSWERS = {
    "007": lambda rng, item: rng.choice(["2D", "3D", " café", "cafe\u0301", "1_2"]),
    "7": lambda rng, item: str(round(item % 9 + rng.normal(), 1)),
    "boxes": lambda rng, item: json.dumps([item + int(rng.integers(3)), 2.5 * item]),
    ODD_NAME: lambda rng, item: str(item % 4 + rng.integers(2)),
}


def shaped_answers():
    """Spans, sets, comparisons and the like, with repeats, reviews and a form of two questions."""
    labels = []
    for seed, name in enumerate(("stars", "topics", "names", "boxes", "duels")):
        labels += Team(seed, has_guesser=True).job(f"all {name}", KINDS[name][0], n_items=100)[0]
    for number, row in enumerate(Team(9).job("form", KINDS["5 classes"][0], n_items=40)[0] * 2):
        form = {"class": row["label"], "sure": number % 7 > 0, "comments": "thanks"}
        review = "rejected" if number % 11 == 0 else None
        moment = at(number % 17) if number % 3 else None
        labels.append(
            row | {"label": json.dumps(form), "review_status": review, "submitted_at": moment}
        )
    return labels


def write_awkward_inputs(folder):
    """Every kind of label and rejection, in a partitioned table whose times are text."""
    rng = np.random.default_rng(0)
    tasks = []
    for seed, (job_id, answer) in enumerate(ANSWERS.items()):
        for number, task in enumerate(job_log(job_id, 80 + 10 * seed, seed, first_hour=30 * seed)):
            tasks.append(
                task
                | {
                    "task_id": None if number % 50 == 0 else str(number - (number % 97 == 1)),
                    "contributor_id": None if number % 41 == 0 else task["contributor_id"],
                    "submitted_at": f"{task['submitted_at']:%d %b %Y %H:%M:%S}",
                    "time_on_task_ms": {3: None, 5: -1, 7: 9e7}.get(number % 60, 30000.5 + number),
                    "n_tokens": None,
                    "review_status": {0: "rejected", 1: "accepted"}.get(number % 9),
                    "reviewed_at": task["submitted_at"] if number % 4 else None,
                    "text_content": TEXTS[number % len(TEXTS)],
                    "item_id": str(number // 4),
                    "label": str(answer(rng, number // 4)),
                }
            )
    for moment in (None, "soon", "1970-01-01", "2999-01-01", "2020-01-01"):
        tasks.append(tasks[1] | {"task_id": moment, "submitted_at": moment})
    pq.write_to_dataset(
        pa.Table.from_pylist(tasks),
        folder / "tasks",
        ["job_id"],
        basename_template="part-{i}.parquet",
    )
    from_pandas = {
        "JobId": [7],
        "submitted_at": pa.array([at(40).replace(tzinfo=None)], pa.timestamp("ns")),
        "duration": [timedelta(seconds=41)],
    }
    pq.write_table(pa.table(from_pandas), folder / "_pandas.parquet")
    people = [Person("day", weekdays=(0, 2, 4, 5)), Person("night", starts_at=22)]
    squad = Squad(
        people,
        [Assignment("done", 300, 20), Assignment("team", 900, 15)],
        date(2024, 2, 8),
        "Asia/Kolkata",
    )
    pq.write_table(simulate_squad(squad, at(199), seed=0), folder / "team.parquet")
    calendar = [
        {"starts_on": "2024-03-12", "ends_on": "2024-03-13", "contributor_id": "night"},
        {"starts_on": "2024-03-04", "job_id": "boxes", "share": 0.5},
        {"starts_on": "2024-03-04", "job_id": "unknown"},
    ]
    labels = [task for task in tasks if task["task_id"] and task["task_id"].isdigit()]
    labels = [
        {name: task[name] for name in ("job_id", "item_id", "contributor_id", "label")}
        for task in labels
    ]
    plans = [
        {"scenario": "lend", "job_id": "boxes", "contributor_id": "night", "share": 0.5},
        {"scenario": ODD_NAME, "job_id": "team", "people": 2, "starts_on": "2024-03-13"},
        {"scenario": "cut", "job_id": "team", "target_tasks": 850},
        {"scenario": "wrong", "job_id": "team", "people": -9},
    ]
    jobs = [
        {"job_id": "done", "target_tasks": 300, "hourly_rate": 9, "hourly_basis": "paid_hours"},
        {"job_id": "next", "target_items": 90, "depends_on": "team", "priority": "high"},
        {"job_id": "loop", "target_tasks": 9, "depends_on": "loop", "budget": 1, "reward": 2},
        {
            "job_id": "team",
            "target_tasks": 900,
            "deadline_at": "2024-03-20",
            "closed_at": "2024-04-20",
        },
        {"job_id": "007", "target_tasks": 400, "entities": '["a", "b"]', "reward": 0.05},
        {"job_id": "007", "target_tasks": None},
        {"job_id": "7", "closed_at": at(130), "entities": "a; b; c", "language": "en"},
        {"job_id": "boxes", "target_tokens": 9000, "hourly_rate": 9, "deadline_at": at(220)},
        {"job_id": ODD_NAME, "target_tasks": 5000, "deadline_at": at(230), "reward": 0.01},
        {"job_id": "planned", "target_tasks": 100, "job_type": "new"},
    ]
    gold = [
        {"job_id": job_id, "item_id": item, "label": answer(rng, item)}
        for job_id, answer in ANSWERS.items()
        for item in range(30)
    ]
    return {
        "tasks": [
            str(folder / name)
            for name in ("tasks/*/*.parquet", "tasks", "_pandas.parquet", "team.parquet")
        ],
        "calendar": str(write_csv(folder / "calendar.csv", calendar)),
        "plans": str(write_csv(folder / "plans.csv", plans)),
        "holidays": "IN",
        "jobs": str(write_csv(folder / "jobs.csv", jobs)),
        "labels": str(write_csv(folder / "labels.csv", labels + shaped_answers())),
        "gold": str(write_csv(folder / "gold.csv", gold)),
        "label_kinds": {ODD_NAME: "ratings"},
        "fair_wage": 12,
        "timezone": "Asia/Kolkata",
    }


def as_vars(variables):
    return "--vars", json.dumps({f"crowdcast_{name}": each for name, each in variables.items()})


def build_on_both(folder, variables, *spark_flags, env=None):
    succeed(BIN / "crowdcast", "build", *as_vars(variables), cwd=folder)
    on_spark = ("--target", "spark", *spark_flags)
    return succeed(BIN / "crowdcast", "build", *on_spark, *as_vars(variables), cwd=folder, env=env)


def assert_equal_marts(folder, name="crowdcast"):
    found, sizes = differences(folder / f"{name}.duckdb", folder / f"spark-warehouse/{name}.db")
    assert not found, "\n".join(map(str, found.items()))
    return sizes


def test_an_awkward_log_gives_the_same_marts(tmp_path):
    quick_start = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"}
    done = build_on_both(tmp_path, write_awkward_inputs(tmp_path), env=quick_start)
    assert "need DuckDB, and are skipped on Spark" in done.stderr
    assert "spark.table('crowdcast.forecasts')" in done.stdout
    sizes = assert_equal_marts(tmp_path)
    assert {name for name, size in sizes.items() if not size} == {"forecast_history_accuracy"}

    with duckdb.connect(tmp_path / "crowdcast.duckdb") as con:
        kinds = {kind for (kind,) in con.sql("select kind from label_kinds").fetchall()}
        assert kinds >= {"categories", "ratings", "vectors", "scale", "sets", "spans", "boxes"}
        con.execute("update forecasts set tasks = tasks * 1.0001; update jobs set n_tasks = 1")
    found, _ = differences(tmp_path / "crowdcast.duckdb", tmp_path / "spark-warehouse/crowdcast.db")
    assert set(found) == {"forecasts", "jobs"}


@pytest.mark.spark_in_full
def test_the_demo_gives_the_same_marts(tmp_path):
    succeed(BIN / "crowdcast", "demo", "--target", "spark", cwd=tmp_path)
    inputs = {
        name: f"crowdcast_demo_data/{name}.csv"
        for name in ("tasks", "jobs", "calendar", "plans", "gold")
    }
    variables = as_vars(inputs | {"fair_wage": FAIR_WAGE})
    succeed(BIN / "crowdcast", "build", "--db", "crowdcast_demo.duckdb", *variables, cwd=tmp_path)
    assert assert_equal_marts(tmp_path, "crowdcast_demo")["forecasts"] == 144


@pytest.mark.spark_in_full
@pytest.mark.skipif(not SHARED.exists(), reason="needs the real data")
def test_real_logs_give_the_same_marts(tmp_path):
    variables = {
        "tasks": [str(SHARED / "logs/*/tasks.parquet")],
        "jobs": [str(SHARED / "logs/*/jobs.csv")],
        "labels": [str(SHARED / "labels/*/labels.parquet")],
        "gold": [str(SHARED / "labels/*/gold.parquet")],
    }
    build_on_both(tmp_path, variables)
    sizes = assert_equal_marts(tmp_path)
    assert min(sizes["job_backtests"], sizes["item_labels"], sizes["job_effort"]) > 100


@pytest.mark.spark_in_full
def test_plain_dbt_reads_a_catalog_table_and_keeps_the_history(tmp_path):
    log = job_log("a", 320, 1) + job_log("b", 300, 2, first_hour=20)
    pq.write_table(pa.Table.from_pylist(log), tmp_path / "log.parquet")
    create = f"create table default.tasks using parquet as select * from parquet.`{tmp_path}/log.parquet`"
    script = "import pyspark.sql as s, sys; s.SparkSession.builder.enableHiveSupport().getOrCreate().sql(sys.argv[1])"
    succeed(BIN / "python", "-c", script, create, cwd=tmp_path, env=LOOPBACK)

    pq.write_table(
        pa.Table.from_pylist([row for row in log if row["submitted_at"] < at(310)]),
        tmp_path / "earlier.parquet",
    )
    for on_duckdb, on_spark in [
        ("earlier.parquet", (tmp_path / "earlier.parquet").as_uri()),
        ("log.parquet", "default.tasks"),
    ]:
        succeed(
            BIN / "crowdcast",
            "build",
            *as_vars({"tasks": on_duckdb, "preset": "thesis"}),
            cwd=tmp_path,
        )
        variables = as_vars({"tasks": on_spark, "preset": "thesis"})
        options = ("--target", "spark", "--full-refresh", *variables)
        succeed(*dbt_command(tmp_path, "build", *options), cwd=tmp_path)
    sizes = assert_equal_marts(tmp_path)
    assert sizes["forecast_history"] == 2 * sizes["job_forecasts"]
    assert sizes["forecast_history_accuracy"] and sizes["thesis_results"]

    on_spark = (BIN / "crowdcast", "build", "--target", "spark")
    refused = run(*on_spark, "--tasks", "default.tasks", "--schema", "default", cwd=tmp_path)
    assert "did not make and would replace: tasks" in refused.stderr

    label = {"job_id": ["a"], "item_id": ["i"], "worker.id": ["c"], "label": ["yes"]}
    pq.write_table(pa.table(label), tmp_path / "labels.parquet")
    labels = (
        "--labels",
        (tmp_path / "labels.parquet").as_uri(),
        "--column",
        "contributor_id=worker.id",
    )
    assert "Answered 1 item:" in succeed(*on_spark, *labels, cwd=tmp_path).stdout
    left = {path.name for path in (tmp_path / "spark-warehouse/crowdcast.db").iterdir()}
    assert left & {"forecasts", "forecast_history", "crowdcast_input_tasks"} == {"forecast_history"}

    (tmp_path / "delta/_delta_log").mkdir(parents=True)
    (tmp_path / "delta/_delta_log/0.json").write_text("{}")
    assert (
        "is a Delta table"
        in run(*on_spark, "--tasks", (tmp_path / "delta").as_uri(), cwd=tmp_path).stderr
    )


@pytest.mark.spark_in_full
@pytest.mark.parametrize(
    ("times", "message"),
    [
        (["soon", "later", "2024-01-01"], "2 of the 3 rows of"),
        (["01/02/2024 10:00"], "could be day or month first"),
        (None, "Found no tasks at log.parquet"),
    ],
)
def test_a_bad_input_gets_the_same_clear_message(tmp_path, times, message):
    if times:
        pq.write_table(
            pa.table({"job_id": ["a"] * len(times), "submitted_at": times}),
            tmp_path / "log.parquet",
        )
    done = run(
        BIN / "crowdcast", "build", "--target", "spark", "--tasks", "log.parquet", cwd=tmp_path
    )
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.fixture
def master(tmp_path):
    """A standalone master and two workers of one core each, all on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"spark://127.0.0.1:{probe.getsockname()[1]}"
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/spark-defaults.conf").write_text("spark.master.rest.enabled false\n")
    launcher = Path(pyspark.__file__).parent / "bin/spark-class"
    commands = {"master": ["org.apache.spark.deploy.master.Master", "--port", url.split(":")[-1]]}
    for name in ("first", "second"):
        sizes = ["--cores", "1", "--memory", "2g", "--work-dir", tmp_path / name]
        commands[name] = ["org.apache.spark.deploy.worker.Worker", url, *sizes]
    environment = (
        os.environ
        | LOOPBACK
        | {"SPARK_HOME": str(launcher.parent.parent), "SPARK_CONF_DIR": str(tmp_path / "conf")}
    )
    with ExitStack() as stack:
        for name, command in commands.items():
            log = stack.enter_context((tmp_path / f"{name}.log").open("w"))
            process = subprocess.Popen(
                [launcher, *command, "--host", "127.0.0.1", "--webui-port", "0"],
                stdout=log,
                stderr=log,
                env=environment,
                cwd=tmp_path,
            )
            stack.callback(process.wait)
            stack.callback(process.terminate)
        deadline = time.monotonic() + 120
        while (tmp_path / "master.log").read_text().count("Registering worker") < 2:
            assert time.monotonic() < deadline, (tmp_path / "master.log").read_text()
            time.sleep(0.5)
        yield url


def fits_by_executor(event_log):
    """From Spark's own record: the rows that left each executor's calls of crowdcast_run_models."""
    counters, fits = set(), Counter()

    def note_counters(plan):
        if "EvalPython" in plan["nodeName"] and "crowdcast_run_models" in plan["simpleString"]:
            counters.update(
                each["accumulatorId"]
                for each in plan["metrics"]
                if each["name"] == "number of output rows"
            )
        for child in plan["children"]:
            note_counters(child)

    for event in map(json.loads, event_log.read_text().splitlines()):
        if "sparkPlanInfo" in event:
            note_counters(event["sparkPlanInfo"])
        elif event["Event"] == "SparkListenerTaskEnd":
            task = event["Task Info"]
            fits[task["Executor ID"]] += sum(
                int(each["Update"]) for each in task["Accumulables"] if each["ID"] in counters
            )
    return fits


@pytest.mark.spark_in_full
def test_both_workers_of_a_cluster_fit_once_they_have_the_package(tmp_path, master, wheel):
    variables = write_awkward_inputs(tmp_path)
    executors = bare_environment(tmp_path / "executors")
    events = tmp_path / "events"
    events.mkdir()
    settings = {
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": 8,
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": events.as_uri(),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    (tmp_path / "conf/spark-defaults.conf").write_text(
        "".join(f"{name} {value}\n" for name, value in settings.items())
    )
    env = LOOPBACK | {"PYSPARK_PYTHON": str(executors), "SPARK_CONF_DIR": str(tmp_path / "conf")}

    command = (BIN / "crowdcast", "build", "--target", "spark", "--master", master)
    refused = run(*command, *as_vars(variables), cwd=tmp_path, env=env)
    assert refused.returncode == 1
    assert "in the executors' Python" in refused.stderr

    install(executors, wheel)
    build_on_both(tmp_path, variables, "--master", master, env=env)
    sizes = assert_equal_marts(tmp_path)
    fits = fits_by_executor(max(events.glob("app-*")))
    print("Fits by executor:", dict(fits))
    n_windows = sizes["backtest_fits"] + sizes["model_fits"] + sizes["job_outlook"] // 2
    assert sum(fits.values()) == n_windows
    assert len(fits) == 2
    assert min(fits.values()) > 0
    assert [len(list((tmp_path / name).glob("app-*"))) for name in ("first", "second")] == [2, 2]
