"""Read the times that the first pass left as text: spelled-out, numeric, or with a named zone."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import duckdb
import pyarrow as pa

from crowdcast.errors import CrowdcastError
from crowdcast.inputs.dates import first_in_doubt, possible_orders, read_date
from crowdcast.inputs.options import ReadOptions
from crowdcast.inputs.schema import Column, unread_cells
from crowdcast.sql import literal

# Hours ahead of UTC. CST and IST are left out: each names zones half a world apart.
ZONE_OFFSETS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2,
    "eet": 2, "eest": 3, "msk": 3, "sgt": 8, "hkt": 8, "awst": 8, "jst": 9, "kst": 9, "acst": 9.5,
    "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13, "brt": -3, "edt": -4, "est": -5, "cdt": -5,
    "mdt": -6, "mst": -7, "pdt": -7, "pst": -8, "akdt": -8, "akst": -9, "hst": -10,
}  # fmt: skip

_PATTERN = (
    r"^(.*?)(?:(?:[\s,]+|T)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\b\.?)?"
    r"\s*([a-z][a-z_/]*)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(\s+\d{4})?(?:\s*\(.*\))?)?$"
)
_GROUPS = [
    "day",
    "hour",
    "minute",
    "second",
    "half",
    "zone",
    "sign",
    "zone_hours",
    "zone_minutes",
    "year",
]


@dataclass(frozen=True)
class Clock:
    """How one source writes its times, as far as its format says."""

    timezone: str
    date_order: str | None
    is_platforms: bool = False  # so its PST is not the Philippines', wherever the user is


def read_times(
    con: duckdb.DuckDBPyConnection,
    table: str,
    columns: Sequence[Column],
    clocks: Mapping[str, Clock],
    options: ReadOptions,
) -> None:
    con.execute(rf"""
        create or replace temp table spelled as
        select * exclude (text, part), part.* exclude (day, year), part.day || part.year as day,
            -- A spreadsheet's 1.71E+12 has lost the digits that matter.
            case when not regexp_matches(text, '^\d(\.\d{{1,7}})?[eE]')
                then try_cast(text as double) end as number
        from (
            select *, regexp_extract(
                regexp_replace(text, '\p{{Z}}', ' ', 'g'), {literal(_PATTERN)}, {_GROUPS}, 'i'
            ) as part
            from ({unread_cells(table, columns)})
        )
    """)
    found = con.execute(
        "select distinct source_name, day from spelled where number is null"
    ).fetchall()
    con.register("spelled_days", _days(found, clocks, options))
    zones = con.execute("select distinct source_name, zone from spelled").fetchall()
    con.register("spelled_zones", _zones(zones, clocks, options))

    for column in columns:
        moment = f"if(is_bare_date, {_END_OF_DAY}, moment)" if column.is_deadline else "moment"
        con.execute(f"""
            update {table} set {column.name} = {moment}, {column.name}_unread = null
            from ({_MOMENTS} where field = '{column.name}') as parsed
            where rowid = parsed.row_id and parsed.moment is not null
        """)
    con.execute("drop table spelled")


_END_OF_DAY = "timezone(zone_name, timezone(zone_name, moment)::date + time '23:59:59')"
_MOMENTS = """
    select row_id, zone_name, if(number is null, hour = '', number % 1 = 0 and number between 20000 and 21000101)
        as is_bare_date, case
        when number between 20000 and 80000  -- a spreadsheet's count of days
            then timezone(zone_name, timestamp '1899-12-30' + to_seconds(round(number * 86400)))
        when number between 19000101 and 21000101 or number between 19000101e6 and 21000101e6
            then timezone(zone_name, try_strptime(number::bigint::varchar, ['%Y%m%d', '%Y%m%d%H%M%S']))
        -- Since 1970. The unit follows from the size: in any other, it would be before 1974.
        when number between -1 and 1e11 then to_timestamp(number)
        when number between 1e11 and 1e14 then to_timestamp(number / 1e3)
        when number between 1e14 and 1e17 then to_timestamp(number / 1e6)
        when number between 1e17 and 1e20 then to_timestamp(number / 1e9)
        when sign != '' then timezone('UTC', local_time - to_minutes(
            (sign || '1')::int * (60 * zone_hours::int + coalesce(try_cast(zone_minutes as int), 0))
        ))
        else timezone(zone_name, local_time - to_minutes(zone_offset))
    end as moment
    from (
        select *, case
            when hour = '' then calendar_day::timestamp
            when hour::int < if(half = '', 24, 13) and minute::int < 60
                then calendar_day + to_microseconds((1e6 * (
                    3600 * if(half = '', hour::int, hour::int % 12 + 12 * (lower(half) = 'p')::int)
                    + 60 * minute::int + coalesce(try_cast(replace(second, ',', '.') as double), 0)
                ))::bigint)
        end as local_time
        from spelled
        left join spelled_days using (source_name, day)
        left join spelled_zones using (source_name, zone)
    )
"""


def _days(
    found: Sequence[tuple[str, str]], clocks: Mapping[str, Clock], options: ReadOptions
) -> pa.Table:
    by_source = defaultdict(list)
    for source, text in found:
        by_source[source].append(text)
    # A file of one day cannot show its order, but the files beside it may.
    shared = possible_orders([text for source, text in found if not clocks[source].date_order])
    orders = {
        source: _date_order(source, texts, clocks[source].date_order, shared, options)
        for source, texts in by_source.items()
    }
    rows = [(source, text, read_date(text, orders[source])) for source, text in found]
    return _table(rows, source_name=pa.string(), day=pa.string(), calendar_day=pa.date32())


def _date_order(
    source: str, texts: Sequence[str], usual: str | None, shared: set[str], options: ReadOptions
) -> str:
    own = possible_orders(texts)
    if len(own) == 1 and options.date_order != "ymd":
        return min(own)
    if options.date_order:
        return options.date_order
    example = first_in_doubt(texts, own or ("dmy", "mdy"))
    if example is None:
        return min(own)
    # A platform's own order holds only while its spelling does: it writes no leading zeros.
    if usual in own and not any(re.search(r"\b0", text) for text in texts):
        return str(usual)
    if own == {"dmy", "mdy"} and re.fullmatch(r"\d+\.\d+\.\d+\.?", example):
        return "dmy"  # nobody writes month.day.year
    if len(shared & own) == 1 and not usual:
        return min(shared & own)
    problem = (
        "could be day or month first"
        if own
        else "are day first in some rows and month first in others"
    )
    raise CrowdcastError(
        f"The dates in {source}, such as {example}, {problem}. Say which with --date-order dmy, "
        "mdy or ymd (the var crowdcast_date_order)."
    )


def _zones(
    found: Sequence[tuple[str, str]], clocks: Mapping[str, Clock], options: ReadOptions
) -> pa.Table:
    year = datetime.now(UTC).year
    local = [datetime(year, month, 15, tzinfo=ZoneInfo(options.timezone)) for month in (1, 7)]
    own = {
        str(each.tzname()).lower(): (each.utcoffset() or timedelta()) / timedelta(hours=1)
        for each in local
    }
    rows: list[tuple[object, ...]] = []
    for source, zone in found:
        offsets = own | ZONE_OFFSETS if clocks[source].is_platforms else ZONE_OFFSETS | own
        if not zone:
            rows.append((source, zone, clocks[source].timezone, 0))
        elif zone.lower() in offsets:
            rows.append((source, zone, "UTC", round(60 * offsets[zone.lower()])))
        elif "/" in zone and zone in available_timezones():
            rows.append((source, zone, zone, 0))
        elif zone.lower() in ("cst", "ist"):
            raise CrowdcastError(
                f"Times in {source} are in {zone}, which names more than one zone. Say which with "
                "--timezone, as in America/Chicago or Asia/Kolkata (the var crowdcast_timezone)."
            )
    return _table(
        rows,
        source_name=pa.string(),
        zone=pa.string(),
        zone_name=pa.string(),
        zone_offset=pa.int64(),
    )


def _table(rows: Sequence[tuple[object, ...]], **types: pa.DataType) -> pa.Table:
    return pa.Table.from_pylist(
        [dict(zip(types, row, strict=True)) for row in rows], pa.schema(types)
    )
