"""What a field map is, and the pieces that platforms' maps share."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from crowdcast.inputs.table import Field, Table
from crowdcast.sql import literal

# Never stored. A hash of an address alone could be reversed by trying every address.
_SALT = secrets.token_hex(16)

# Our column name to SQL that gives its text. None where the export lacks it.
FieldMap = dict[str, str | None]


@dataclass(frozen=True)
class Format:
    platform: str
    signatures: tuple[tuple[str, ...], ...]  # a table with all columns of any one is in this format
    fields: Callable[[Table], FieldMap]
    time_column: str | None  # what to ask for when the export has no times; None if it never has
    duration_unit: str = "ms"
    date_order: str | None = None
    rows: Callable[[Table], str] | None = None  # SQL after the scan that makes one row a task
    confirm: Callable[[Table], bool] | None = None  # where other files have the same columns


def column(table: Table, *names: str) -> str | None:
    """The first of these columns, with what R and Python write for nothing taken as null."""
    if field := table.find(*names):
        return (
            f"case when trim({field.text}) not in ('', 'NA', 'None', 'null') then {field.text} end"
        )
    return None


def first_of(*values: str | None) -> str | None:
    return f"coalesce({', '.join(filter(None, values))})" if any(values) else None


def is_true(value: str | None) -> str:
    return f"coalesce(lower(trim({value or 'null'})) in ('true', '1'), false)"


def prefixed(table: Table, prefix: str) -> dict[str, Field]:
    """Columns such as `Answer.x` or `OUTPUT:x`, by the rest of their name."""
    pattern = re.compile(rf"{prefix}[.: _]+(.+)", re.IGNORECASE)
    return {match[1]: field for field in table.fields if (match := pattern.fullmatch(field.name))}


def as_label(answers: dict[str, Field]) -> str | None:
    """One question's answer as it is; several as a JSON object of those that were answered."""
    if len(answers) == 1:
        return _answer(*answers.values())
    return as_answers(answers) and f"nullif({as_answers(answers)}, '{{}}')"


def as_answers(answers: dict[str, Field]) -> str | None:
    entries = [f"({literal(name)}, {_answer(field)})" for name, field in sorted(answers.items())]
    answered = f"list_filter([{', '.join(entries)}], lambda entry: entry[2] is not null)"
    return f"to_json(map_from_entries({answered}))::varchar" if answers else None


def _answer(field: Field) -> str:
    return f"nullif(nullif({field.text}, ''), '{{}}')"


def as_text(inputs: dict[str, Field]) -> str | None:
    values = [
        field.text
        for name, field in sorted(inputs.items())
        if not re.search(r"(?i)(^|[\W_])id\d*$", name)
    ]
    return reading_matter(f"[{', '.join(values)}]") if values else None


def reading_matter(values: str) -> str:
    """The values in a list that a person reads, joined: not links, file names or bare numbers."""
    not_prose = r"^(\w+://\S+|/data/\S+|data:.*|\S+\.(jpe?g|png|gif|mp[34]|wav)|[-+\d.,\s]*|NA)$"
    kept = f"list_filter({values}, lambda v: not regexp_matches(v, {literal(not_prose)}))"
    return f"nullif(array_to_string({kept}, chr(10)), '')"


def varying(table: Table, item: str, candidates: Sequence[Field]) -> list[Field]:
    """Answers differ between the contributors of one item. An input seldom does, and is its own."""
    if not candidates:
        return []
    by_item = ", ".join(
        f"min(hash({field.sql})) as low{number}, max(hash({field.sql})) as high{number}"
        for number, field in enumerate(candidates)
    )
    measures = ", ".join(
        f"(count_if(low{number} != high{number}), count(distinct low{number}))"
        for number in range(len(candidates))
    )
    ((n_items, n_repeated, found),) = table.run(
        lambda scan: (
            f"""
            select count(*), count_if(n_rows > 1), [{measures}]
            from (select count(*) as n_rows, {by_item} from {scan} where row_fault is null group by {item})
        """
        )
    )
    differing = [(field, *each) for field, each in zip(candidates, found, strict=True) if each[0]]
    answers = [
        field
        for field, n_differing, n_values in differing
        if n_differing > max(n_repeated / 10, 1) or n_values <= n_items / 2
    ]
    return answers or [field for field, *_ in differing]


def job_from_file_name(table: Table, pattern: str = "$^") -> str:
    """The id that `pattern` finds in the name, or the name without its date or copy number."""
    name = Path(table.name).name
    if match := re.search(pattern, name):
        return literal(match[1])
    stem = re.sub(
        r"(?i)(\.(csv|tsv|txt|jsonl?|ndjson|parquet|xls[xm]?|ods|gz))+( \[.*\])?$", "", name
    )
    day = r"20\d\d[-_]?[01]\d[-_]?[0-3]\d|\d\d-\d\d-20\d\d"
    dated = rf"[-_ ]*({day})([-_T]\d\d[-_:]?\d\d([-_:]?\d\d)?)?| \(\d+\)$"
    return literal(re.sub(dated, "", stem).strip("-_ ") or Path(table.name).resolve().parent.name)


def job_from_folder(table: Table) -> str:
    """For exports of several files. An archive counts as their folder."""
    return literal(Path(table.name).resolve().parent.name.removesuffix(".zip"))


def anonymous(address: str | None) -> str | None:
    """Stands in for an address until the model export_names gives it a number."""
    return address and f"'crowdcast-anonymous:' || md5('{_SALT}' || {address})"
