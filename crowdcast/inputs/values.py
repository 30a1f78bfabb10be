"""SQL that turns a source's value into the type of our column."""

from crowdcast.inputs.schema import Kind

SQL_TYPES = {
    Kind.ID: "varchar",
    Kind.TEXT: "varchar",
    Kind.TIME: "timestamptz",
    Kind.NUMBER: "double",
}


def as_text(value: str, source_type: str) -> str:
    if source_type.endswith("]") or source_type.startswith(("STRUCT", "MAP")):
        return f"to_json({value})::varchar"
    if source_type in ("DOUBLE", "FLOAT"):  # pandas stores whole numbers with gaps as floats
        return f"nullif(regexp_replace({value}::varchar, '\\.0$', ''), 'nan')"
    return f"{value}::varchar"


def convert(kind: Kind, value: str, source_type: str) -> str:
    """Null where the value cannot be read. Times with no zone are in the connection's zone."""
    text = as_text(value, source_type)
    if kind is Kind.TEXT:
        return text
    if kind is Kind.ID:
        return f"nullif(trim({text}), '')"
    if kind is Kind.NUMBER:
        number = f"try_cast({value} as double)"
        return f"case when abs({number}) < 1e15 then {number} end"
    is_time = source_type.startswith(("TIMESTAMP", "DATE"))
    time = f"try_cast({value if is_time else text} as timestamptz)"
    # DuckDB would read 01/02/03 as the year 1.
    return f"""coalesce(
        case when {time} between '1000-01-01' and '9999-01-01' then {time} end,
        {_from_epoch(f"try_cast({text} as double)")}
    )"""


def _from_epoch(number: str) -> str:
    """The unit follows from the size: in any other unit the time would be before 1974."""
    return f"""case
        when {number} between 0 and 1e11 then to_timestamp({number})
        when {number} between 1e11 and 1e14 then to_timestamp({number} / 1e3)
        when {number} between 1e14 and 1e17 then to_timestamp({number} / 1e6)
        when {number} between 1e17 and 1e20 then to_timestamp({number} / 1e9)
    end"""
