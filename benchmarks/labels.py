"""Label aggregation against crowd-kit, and its accuracy and savings on sets with gold."""

import tempfile
import time
from pathlib import Path

import duckdb

import crowdcast
from benchmarks import harness
from crowdcast.sql import literal

LARGE_LOG = """
    select 'job' as job_id, n // 5 as item_id, (n // 5 * 7 + n % 5 * 401) % 2000 as contributor_id,
        if(hash(n) % 10 < 8, n // 5 % 3, hash(n + 1) % 3) as label
    from range({}) as numbers(n)
"""
MANY_CLASSES = """
    select 'job' as job_id, n // 5 as item_id, hash(n + 2) % 30000 as contributor_id,
        'class ' || if(hash(n) % 100 < 85, hash(n // 5 + 3), hash(n + 1)) % 50 as label
    from range(500000) as numbers(n)
"""


def compare_speed(
    con: duckdb.DuckDBPyConnection, files: list[Path], peer_python: str, with_mace: bool
) -> None:
    """crowd-kit counts a contributor's repeats as separate votes, so both sides get none."""
    con.execute(
        "select crowdcast_infer_labels([('i', 'c', 'x', 1)], null, null, 'categories', false)"
    )  # warm-up
    for ours, theirs in (("dawid_skene", "dawid_skene"), *[("categories", "mace")] * with_mace):
        peer = harness.run_peer(peer_python, "aggregation", theirs, *files)
        seconds = n_same = n_items = 0.0
        for path in files:
            con.execute(f"create or replace table given as from {literal(path)}")
            start = time.process_time()
            con.execute(f"""
                create or replace table verdict as
                select crowdcast_infer_labels(list((item_id, contributor_id, label, 1)), null, null, '{ours}', false)
                    as verdict
                from given
            """)
            seconds += time.process_time() - start
            answers = con.execute(
                "select unnest(verdict.items, recursive := true) from verdict"
            ).fetchall()
            n_same += sum(peer[str(path)]["answers"][item] == label for item, label, *_ in answers)
            n_items += len(answers)
        peer_seconds = sum(each["seconds"] for each in peer.values())
        print(
            f"{ours} {seconds:.2f} s, crowd-kit's {theirs} {peer_seconds:.1f} s: "
            f"{peer_seconds / seconds:.0f}x; the same answer on {n_same / n_items:.3%} of items",
            flush=True,
        )


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("sets", type=Path, help="a folder of */labels.parquet and */gold.parquet")
    options.add_argument("--mace", action="store_true", help="also time MACE, which takes minutes")
    arguments = options.parse_args()
    con = duckdb.connect()
    crowdcast.register(con)
    with tempfile.TemporaryDirectory() as scratch:
        db, large = Path(scratch, "results.duckdb"), Path(scratch, "large.parquet")
        logs = {f"{size:,} simulated labels": LARGE_LOG.format(size) for size in (10**6, 10**7)}
        logs["100,000 simulated items by 30,000 people in 50 classes"] = MANY_CLASSES
        for title, query in logs.items():
            con.execute(f"copy ({query}) to {literal(large)}")
            usage = harness.measure(harness.CROWDCAST, "build", "--labels", large, "--db", db)
            print(
                f"{title}: {usage.seconds:.0f} s, {usage.cpu_seconds:.0f} s of CPU, {usage.peak_gb:.1f} GB",
                flush=True,
            )

        inputs = [
            part
            for name in ("labels", "gold")
            for part in (f"--{name}", arguments.sets / f"*/{name}.parquet")
        ]
        harness.measure(harness.CROWDCAST, "build", *inputs, "--db", db, "--selector", "explore")
        results = crowdcast.connect(db)
        reports = {
            "On held-out gold": """
                select label_method, count(accuracy), avg(accuracy) from label_method_accuracy
                group by 1 order by 3
            """,
            "Savings, with ten or more labels an item": """
                select confidence, count(*) as sets, avg(share_saved), avg(accuracy), avg(accuracy_with_all_labels)
                from label_savings join label_kinds using (job_id) where n_labels >= 10 * n_items group by 1 order by 1
            """,
        }
        for title, query in reports.items():
            harness.print_table(title, results.sql(query))

        files: list[Path] = []
        for (job_id,) in results.execute(
            "select job_id from label_kinds where kind in ('categories', 'scale')"
        ).fetchall():
            files.append(Path(scratch, f"{len(files)}.parquet"))
            con.execute(f"""
                copy (
                    select item_id::varchar as item_id, contributor_id::varchar as contributor_id, min(label) as label
                    from {literal(arguments.sets / "*/labels.parquet")} where job_id = {literal(job_id)} group by all
                ) to {literal(files[-1])}
            """)
        compare_speed(con, files, arguments.peer_python, arguments.mace)


if __name__ == "__main__":
    main()
