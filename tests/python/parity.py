"""Compare the marts that DuckDB and Spark built from the same inputs."""

import math

import duckdb

from crowdcast.sql import literal
from support import rows

TOLERANCE = 1e-6  # relative or absolute, for every number that is not whole
ROUNDING = 1.1e-6  # marts that round to six places may round a tie either way
# Each names the build or a file's place, which differ by design.
NOT_COMPARED = {"built_at", "issued_at", "source_name", "inputs", "vars"}
FORECAST_TIMES = ("finish_p", "achievable_at")  # they get the tolerance
DUCKDB_ONLY = {"busiest_times", "effort_correlations", "job_daily", "job_lengths"}


def differences(db, schema_folder):
    """For each mart that differs, an example. Also returns the number of rows in each."""
    con = duckdb.connect()
    con.execute(f"attach {literal(db)} as duck (read_only); set timezone = 'UTC'")
    marts = {name for (name,) in rows(con, "show tables from duck")} - DUCKDB_ONLY
    found, sizes = {}, {}
    for mart in sorted(marts):
        ours = f"duck.{mart}"
        theirs = f"read_parquet({literal(schema_folder / mart / '*.parquet')})"
        columns = {name: kind for name, kind, *_ in rows(con, f"describe {ours}")}
        assert [name for name, *_ in rows(con, f"describe from {theirs}")] == list(columns), mart
        columns = {name: kind for name, kind in columns.items() if name not in NOT_COMPARED}
        left, right = (_sorted_rows(con, each, columns) for each in (ours, theirs))
        sizes[mart] = len(left)
        if len(left) != len(right):
            found[mart] = f"{len(left)} rows on DuckDB and {len(right)} on Spark"
            continue
        unequal = [
            (first[:4], name, a, b)
            for first, second in zip(left, right, strict=True)
            if first != second
            for name, a, b in zip(columns, first, second, strict=True)
            if not _is_close(a, b)
        ]
        if unequal:
            found[mart] = f"{len(unequal)} cells, such as {unequal[0]}"
    return found, sizes


def _sorted_rows(con, relation, columns):
    def comparable(name, kind):
        if name.startswith(FORECAST_TIMES):
            return f"epoch({name}) - epoch((select as_of from duck.build_info))"
        return f"epoch_us({name})" if kind.startswith("TIMESTAMP") else f'"{name}"'

    def is_exact(name, kind):
        return not (name.startswith(FORECAST_TIMES) or "DOUBLE" in kind)

    keys = sorted(range(len(columns)), key=lambda i: not is_exact(*list(columns.items())[i]))
    if "progress" in columns and "model" in columns:
        keys.insert(0, list(columns).index("progress"))
    if "threshold" in columns and "is_recommended" in columns:
        keys.insert(0, list(columns).index("threshold"))
    selected = ", ".join(comparable(*each) for each in columns.items())
    order = ", ".join(str(key + 1) for key in keys)
    return rows(con, f"select {selected} from {relation} order by {order}")


def _is_close(a, b):
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and _is_close(list(a.values()), list(b.values()))
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_is_close, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=ROUNDING)
    return type(a) is type(b) and a == b
