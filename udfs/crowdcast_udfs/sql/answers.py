"""The SQL functions that read answers: their questions, kinds and values."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.votes import gather, rows_of

if TYPE_CHECKING:
    from crowdcast_udfs.quality.kinds import Kind

ANSWERS_TYPE = "struct(question varchar, given_type varchar, label varchar)[]"
CELLS_TYPE = "struct(item_id varchar, contributor_id varchar, label varchar)[]"
QUESTION_TYPE = """struct(
    name varchar, is_alone boolean, given_type varchar, stated_kind varchar, has_sides boolean
)"""
STYLE_TYPE = "struct(separator varchar, lowest double, highest double, n_dimensions bigint)"
READING_TYPE = f"""struct(
    kind varchar, style {STYLE_TYPE}, is_voted boolean, has_classes boolean, is_averaged boolean,
    is_right_or_wrong boolean, may_be_empty boolean, reads_text boolean, is_ranked boolean
)"""
VALUE_TYPE = "struct(answer_key varchar, spelling varchar)"
SCORE_TYPE = "struct(accuracy double, error double)"

_STYLE = pa.struct(
    {
        "separator": pa.string(),
        "lowest": pa.float64(),
        "highest": pa.float64(),
        "n_dimensions": pa.int64(),
    }
)


def kind_named(name: str) -> "Kind":
    with importing:
        from crowdcast_udfs.quality.kinds import KINDS
    if name not in KINDS:
        raise ValueError(f"Unknown kind {name!r}. Choose from {', '.join(KINDS)}.")
    return KINDS[name]


def crowdcast_split_answers(text: pa.Array) -> pa.Array:
    with importing:
        from crowdcast_udfs.quality.questions import Answer, split

    answers = cache(lambda each: [] if each is None else split(each))
    shape = pa.list_(pa.struct(dict.fromkeys(Answer._fields, pa.string())))
    return pa.array([answers(each) for each in text.to_pylist()], shape)


def crowdcast_recognise_kind(cells: pa.Array, question: pa.Array) -> pa.Array:
    with importing:
        from crowdcast_udfs.quality.kinds import KINDS, TRAITS
        from crowdcast_udfs.quality.reading import Style
        from crowdcast_udfs.quality.recognition import Question, recognise

    found = []
    for columns, facts in zip(rows_of(cells), question.to_pylist(), strict=True):
        try:
            found.append(recognise(gather(columns).votes, Question(**facts)))
        except Exception:
            log_failure("Telling a question's kind")
            found.append(("categories", Style()))
    return arrow.struct(
        {
            "kind": pa.array([kind for kind, _ in found], pa.string()),
            "style": pa.array([style for _, style in found], _STYLE),
            **{
                trait: pa.array([getattr(KINDS[kind], trait) for kind, _ in found], pa.bool_())
                for trait in TRAITS
            },
        }
    )


def crowdcast_read_answer(kind: pa.Array, style: pa.Array, text: pa.Array) -> pa.Array:
    """Null for a cell that is not of its question's kind."""
    with importing:
        from crowdcast_udfs.quality.reading import Style

    named = cache(kind_named)
    rows = zip(kind.to_pylist(), style.to_pylist(), text.to_pylist(), strict=True)
    return pa.array(
        [cell and name and named(name).read(cell, Style(**given)) for name, given, cell in rows],
        pa.struct({"answer_key": pa.string(), "spelling": pa.string()}),
    )


def crowdcast_score_answer(kind: pa.Array, answer: pa.Array, truth: pa.Array) -> pa.Array:
    named = cache(kind_named)
    rows = list(zip(kind.to_pylist(), answer.to_pylist(), truth.to_pylist(), strict=True))

    def scores(choose: Callable[["Kind"], Any]) -> pa.Array:
        return arrow.finite(
            [
                score(a, b) if (score := choose(named(name))) and a and b else None
                for name, a, b in rows
            ]
        )

    return arrow.struct(
        {"accuracy": scores(lambda each: each.accuracy), "error": scores(lambda each: each.error)}
    )
