"""Read the numbers that the first pass left as text: grouped, with a decimal comma, or with a unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import duckdb
import pyarrow as pa

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import Column, Kind, unread_cells
from crowdcast.sql import literal

MILLISECONDS = {
    name: length
    for names, length in {
        "ms msec msecs millis millisecond milliseconds": 1,
        "s sec secs second seconds": 1_000,
        "min mins minute minutes": 60_000,
        "h hr hrs hour hours": 3_600_000,
    }.items()
    for name in names.split()
}
UNIT = "|".join(sorted(MILLISECONDS, key=len, reverse=True))

_CURRENCY = r"\p{Sc}|usd|eur|gbp|us\$"
_PATTERN = rf"^(?:{_CURRENCY})?([-+]?[\d.,]+)(?:{_CURRENCY}|({UNIT}|%))?$"
_CLOCK = r"^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$"


@dataclass(frozen=True)
class Notation:
    """How one source writes its numbers, as far as its kind and its header say."""

    usual_mark: str | None  # the decimal mark, where no value shows it
    unit_ms: int | None  # of its durations


def read_numbers(
    con: duckdb.DuckDBPyConnection,
    table: str,
    columns: Sequence[Column],
    notations: Mapping[str, Notation],
    options: ReadOptions,
) -> None:
    # 1,234 and 1.234 may be a thousand or a fraction. Any other value shows its decimal mark.
    con.execute(rf"""
        create or replace temp table spelled as
        select *, case
            when regexp_matches(digits, '^[-+]?[1-9]\d{{0,2}}[.,]\d{{3}}$') then '?'
            when regexp_matches(digits, '^[-+]?(\d*|[1-9]\d{{0,2}}(,\d{{2,3}})*,\d{{3}})(\.\d+)?$') then '.'
            when regexp_matches(digits, '^[-+]?(\d*|[1-9]\d{{0,2}}(\.\d{{3}})+)(,\d+)?$') then ','
        end as mark
        from (
            select *, unnest(regexp_extract(
                regexp_replace(lower(text), '[\p{{Z}}''’]', '', 'g'), {literal(_PATTERN)}, ['digits', 'unit']
            ))
            from ({unread_cells(table, columns)})
        )
    """)  # noqa: RUF001
    marks = _decimal_marks(con, table, columns, notations, options)
    sources = {
        "source_name": pa.array(list(notations), pa.string()),
        "source_mark": pa.array([marks.get(name) for name in notations], pa.string()),
        "unit_ms": pa.array([each.unit_ms for each in notations.values()], pa.int64()),
    }
    con.register("notations", pa.table(sources))
    if any(column.name == "reward" for column in columns):
        con.execute(_CURRENCIES.format(table=table, signs=literal(_CURRENCY)))
    for column in columns:
        con.execute(f"""
            update {table} set {column.name} = parsed.number, {column.name}_unread = null
            from ({_NUMBERS} where field = '{column.name}') as parsed
            where rowid = parsed.row_id and abs(parsed.number) < 1e15
        """)
    con.execute("drop table spelled")


# A row that names no currency has that of its amounts' signs; with several, such as `$+€`.
_CURRENCIES = """
    update {table} set currency = signed.signs
    from (
        select row_id, string_agg(distinct sign, '+' order by sign) as signs
        from (select row_id, regexp_extract(lower(text), {signs}) as sign from spelled)
        where sign != '' group by row_id
    ) as signed
    where rowid = signed.row_id and currency is null
"""

_NUMBERS = f"""
    select row_id, case
        when kind = 'SHARE' and unit = '%' then amount / 100
        when kind != 'DURATION' then if(unit = '', amount, null)
        when regexp_matches(text, {literal(_CLOCK)}) then 1000 * epoch(try_cast(text as interval))
        when unit = '' then amount * unit_ms
        else amount * map {MILLISECONDS}[unit]
    end as number
    from (
        select *, try_cast(case
            when mark = '?' and kind = 'COUNT' then translate(digits, '.,', '')
            when if(mark = '?', source_mark, mark) = '.' then replace(digits, ',', '')
            when if(mark = '?', source_mark, mark) = ',' then translate(digits, ',.', '.')
        end as double) as amount
        from spelled join notations using (source_name)
    )
"""


def _decimal_marks(
    con: duckdb.DuckDBPyConnection,
    table: str,
    columns: Sequence[Column],
    notations: Mapping[str, Notation],
    options: ReadOptions,
) -> dict[str, str]:
    """For each source that has a value in doubt."""
    fractions = " or ".join(
        f"{column.name} % 1 != 0" for column in columns if column.kind is not Kind.DURATION
    )
    rows = con.execute(f"""
        select source_name, min(text) filter (mark = '?' and kind != 'COUNT') as example,
            list(distinct mark) filter (mark != '?' and regexp_matches(digits, '[.,]')),
            source_name in (select source_name from {table} where {fractions})
        from spelled group by source_name having example is not null
    """).fetchall()
    marks = {}
    for source, example, shown, has_fractions in rows:
        seen = {*(shown or []), *(["."] if has_fractions else [])}
        stated = {"point": ".", "comma": ","}.get(options.decimal_mark or "")
        mark = stated or (
            min(seen) if len(seen) == 1 else None if seen else notations[source].usual_mark
        )
        if mark is None:
            raise CrowdcastError(
                f"{example} in {source} could be a thousand or a fraction. Say which mark is the "
                "decimal one with --decimal-mark point or comma (the var crowdcast_decimal_mark)."
            )
        marks[source] = mark
    return marks
