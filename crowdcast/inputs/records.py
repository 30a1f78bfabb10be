"""JSON: a list of records, or one record a line."""

import duckdb

from crowdcast.errors import CrowdcastError
from crowdcast.inputs import limits
from crowdcast.inputs.files import File
from crowdcast.inputs.table import Field, Table
from crowdcast.sql import literal, path_literal

_TOO_DEEP = literal(rf"(?:[\[{{][^\[\]{{}}]*){{{limits.JSON_DEPTH}}}")


def open_records(con: duckdb.DuckDBPyConnection, file: File) -> Table:
    with file.path.open("rb") as stream:
        start = stream.read(limits.MB).lstrip()
    if not start:
        raise CrowdcastError(f"{file.name} is empty.")
    first_line = start.partition(b"\n")[0].rstrip()
    if start.startswith(b"["):
        layout = "format = 'array'"
    elif first_line.endswith(b"}") or (file.suffix != ".json" and first_line != b"{"):
        layout = "format = 'newline_delimited', ignore_errors = true"  # a bad line becomes null
    else:
        layout = "format = 'unstructured'"
    records = f"""read_json_objects(
        {path_literal(file.path)}, {layout}, maximum_object_size = {limits.RECORD_BYTES},
        compression = 'uncompressed', hive_partitioning = false
    )"""

    try:
        shapes = con.execute(f"""
            select json_keys(json) as keys, bool_or(regexp_matches(json, {_TOO_DEEP}))
            from {records} group by keys order by len(keys) desc, keys
        """).fetchall()
    except duckdb.InvalidInputException as error:
        if "maximum_object_size" not in str(error):
            raise
        raise CrowdcastError(
            f"{file.name} has a record of over {limits.RECORD_BYTES // limits.MB} MB, which is the "
            "limit. Give a list of records, or one record a line."
        ) from error
    if any(too_deep for _, too_deep in shapes):
        raise CrowdcastError(
            f"{file.name} nests more than {limits.JSON_DEPTH} levels deep, the limit."
        )
    names = list({name: None for keys, _ in shapes for name in keys or []})
    if not names and shapes:
        raise CrowdcastError(
            f"{file.name} holds no JSON records. Give a list of them, or one a line."
        )
    if len(names) > limits.COLUMNS:
        raise CrowdcastError(
            f"{file.name} has {len(names):,} different keys; the limit is {limits.COLUMNS:,}."
        )

    # One parse of each record yields all of its fields.
    pointers = ", ".join(
        literal("/" + name.replace("~", "~0").replace("/", "~1")) for name in names
    )
    scan = f"""(
        select json_extract_string(json, [{pointers or "'/'"}]) as cells,
            case when not starts_with(coalesce(json::varchar, ''), '{{')
                then 'not a JSON object' end as row_fault
        from {records}
    )"""
    fields = [Field(name, f"cells[{number}]") for number, name in enumerate(names, start=1)]
    return Table(con, file.name, fields, scan)
