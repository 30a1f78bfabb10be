"""One input gives identical tables, whatever the threads, row order, machine zone or locale."""

import json

import duckdb
import yaml

from crowdcast.demo import FAIR_WAGE
from crowdcast.sql import literal
from support import ROOT, dbt_command, rows, succeed

OF_THE_BUILD = ("built_at", "issued_at", "inputs", "vars", "source_name")


def differing_tables(first, second):
    con = duckdb.connect()
    con.execute(
        f"attach {literal(first)} as a (read_only); attach {literal(second)} as b (read_only)"
    )
    tables = rows(con, "show tables from a")
    assert tables == rows(con, "show tables from b") != []
    kept = f"select columns(lambda name: name not in {OF_THE_BUILD})"
    return [
        name
        for (name,) in tables
        if any(
            rows(con, f"{kept} from {one}.{name} except all {kept} from {other}.{name} limit 1")
            for one, other in ("ab", "ba")
        )
    ]


def test_the_demo_built_another_way_is_identical(demo_run, tmp_path):
    variables = {"crowdcast_fair_wage": FAIR_WAGE}
    for path in (demo_run[0] / "crowdcast_demo_data").glob("*.csv"):
        shuffled = f"from read_csv({literal(path)}, all_varchar = true) as line order by hash(line)"
        duckdb.sql(
            f"copy ({shuffled}) to {literal(tmp_path / path.stem)} (format parquet, row_group_size 2048)"
        )
        variables[f"crowdcast_{path.stem}"] = str(
            (tmp_path / path.stem).rename(tmp_path / f"{path.stem}.parquet")
        )
    profiles = yaml.safe_load((ROOT / "profiles/profiles.yml").read_text())
    profiles["crowdcast"]["outputs"]["duckdb"] |= {"threads": 1, "settings": {"threads": 7}}
    (tmp_path / "profiles.yml").write_text(yaml.safe_dump(profiles))
    options = ("--selector", "explore", "--vars", json.dumps(variables))
    machine = {
        "TZ": "Asia/Kathmandu",
        "LC_ALL": "th_TH.UTF-8",
        "OMP_NUM_THREADS": "5",
        "PYTHONHASHSEED": "1",
        "CROWDCAST_BATCH_LABELS": "20000",
    }
    succeed(
        *dbt_command(tmp_path, "build", *options, profiles=tmp_path),
        cwd=tmp_path,
        env=machine,
        cold=True,
    )
    assert (
        differing_tables(demo_run[0] / "crowdcast_demo.duckdb", tmp_path / "crowdcast.duckdb") == []
    )
