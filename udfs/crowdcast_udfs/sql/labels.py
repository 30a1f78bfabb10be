"""The SQL functions that judge labels. Each row is one question of one job."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.parallel import map_rows
from crowdcast_udfs.quality import agreement, categories, fingerprints, stopping
from crowdcast_udfs.quality.records import records
from crowdcast_udfs.quality.votes import Verdict, Votes
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.answers import kind_named
from crowdcast_udfs.sql.votes import Columns, Gathered, as_lists, gather, number, rows_of

LABELS_TYPE = "struct(item_id varchar, contributor_id varchar, label varchar, weight double)[]"
GOLD_TYPE = "struct(item_id varchar, label varchar)[]"
TEXTS_TYPE = "struct(item_id varchar, text_content varchar)[]"
VERDICT_TYPE = """struct(
    items struct(item_id varchar, label varchar, confidence double, is_tie boolean, mean_rating double)[],
    contributors struct(
        contributor_id varchar, n_checked double, n_right double, n_usual double, bias double,
        deviation double, bias_toward varchar
    )[],
    spans struct(item_id varchar, span_start bigint, span_end bigint, label varchar, confidence double)[],
    agreement struct(n_items bigint, pairwise double, kappa double, alpha double),
    has_failed boolean
)"""
TURNS_TYPE = (
    "struct(item_id varchar, contributor_id varchar, label varchar, weight double, turn bigint)[]"
)
REPLAY_TYPE = "struct(item_id varchar, label varchar, n_used bigint)[]"
TRACES_TYPE = "struct(contributor_id varchar, is_right double, features double[])[]"
LABELS_WORTH_A_THREAD = 5_000

_TEXT, _NUMBER, _WHOLE = pa.string(), pa.float64(), pa.int64()
_PARTS = {
    "items": pa.struct(
        {
            "item_id": _TEXT,
            "label": _TEXT,
            "confidence": _NUMBER,
            "is_tie": pa.bool_(),
            "mean_rating": _NUMBER,
        }
    ),
    "contributors": pa.struct(
        {"contributor_id": _TEXT}
        | dict.fromkeys(("n_checked", "n_right", "n_usual", "bias", "deviation"), _NUMBER)
        | {"bias_toward": _TEXT}
    ),
    "spans": pa.struct(
        {
            "item_id": _TEXT,
            "span_start": _WHOLE,
            "span_end": _WHOLE,
            "label": _TEXT,
            "confidence": _NUMBER,
        }
    ),
}
_AGREEMENT = pa.struct({"n_items": _WHOLE} | dict.fromkeys(("pairwise", "kappa", "alpha"), _NUMBER))


def crowdcast_infer_labels(
    labels: pa.Array, gold: pa.Array, texts: pa.Array, method: pa.Array, with_agreement: pa.Array
) -> pa.Array:
    """`method` is a kind, for its own model, or dawid_skene with an optional number of iterations."""

    def infer(
        row: tuple[Columns, Columns, Columns, str, bool],
    ) -> tuple[list[pa.Array], agreement.Agreement]:
        *given, name, wants_agreement = row
        judge = _method(name)
        try:
            gathered = gather(*given)
            parts = _tables(gathered, judge(gathered.votes))
            agreed = (
                kind_named(name).agree(gathered.votes) if wants_agreement else agreement.Agreement()
            )
            return [
                part.cast(shape) for part, shape in zip(parts, _PARTS.values(), strict=True)
            ], agreed
        except Exception:
            log_failure(f"The label method {name}")
            return [pa.array([], shape) for shape in _PARTS.values()], agreement.Agreement()

    lists = map(rows_of, (labels, gold, texts))
    rows = list(zip(*lists, method.to_pylist(), with_agreement.to_pylist(), strict=True))
    found = map_rows(infer, rows, lambda row: len(row[0]["label"]) >= LABELS_WORTH_A_THREAD)
    fields = {
        name: as_lists([parts[place] for parts, _ in found]) for place, name in enumerate(_PARTS)
    }
    fields["agreement"] = pa.array([agreed for _, agreed in found], _AGREEMENT)
    fields["has_failed"] = pa.array([len(parts[0]) == 0 for parts, _ in found])
    return arrow.struct(fields)


def _method(name: str) -> Callable[[Votes], Verdict]:
    if baseline := re.fullmatch(r"dawid_skene(?:\((\d{1,4})\))?", name or ""):
        return partial(categories.dawid_skene, iterations=int(baseline[1] or 50))
    return kind_named(name).judge


def _answers(gathered: Gathered, verdict: Verdict) -> pa.Array:
    if isinstance(verdict.answer, list):
        return pa.array(verdict.answer, gathered.labels.type)
    return gathered.labels.take(verdict.answer)


def _tables(gathered: Gathered, verdict: Verdict) -> list[pa.Array]:
    votes = gathered.votes
    record = records(votes, verdict.credit, verdict.size, votes.is_checkable)

    def where_known(values: Floats | None, is_known: Floats) -> pa.Array:
        return arrow.finite(np.where(is_known > 0, np.nan if values is None else values, np.nan))

    # With no overlap and no gold, nothing shows how good any label is.
    is_judged = np.full(votes.n_items, float(votes.has_check.any()))
    items = {
        "item_id": gathered.items,
        "label": _answers(gathered, verdict),
        "confidence": where_known(
            np.where(votes.gold >= 0, 1, verdict.confidence.clip(0, 1)), is_judged
        ),
        "is_tie": pa.array(verdict.is_tie),
        "mean_rating": where_known(verdict.mean_rating, np.ones(votes.n_items)),
    }
    no_label = pa.nulls(votes.n_contributors, _WHOLE)
    contributors = {
        "contributor_id": gathered.contributors,
        **{name: arrow.finite(values) for name, values in record._asdict().items()},
        "bias": where_known(verdict.bias, record.n_checked),
        "deviation": where_known(verdict.deviation, record.n_checked),
        "bias_toward": gathered.labels.take(
            no_label if verdict.favourite is None else verdict.favourite
        ),
    }
    names = gathered.items.to_pylist() if verdict.spans else []
    spans = [
        (names[item], start, end, label, float(chance) if is_judged[0] else None)
        for item, start, end, label, chance in verdict.spans
    ]
    return [arrow.struct(items), arrow.struct(contributors), pa.array(spans, _PARTS["spans"])]


def crowdcast_replay_labels(labels: pa.Array, kind: pa.Array, confidence: pa.Array) -> pa.Array:
    def replay(row: tuple[Columns, str, float]) -> pa.Array:
        columns, name, wanted = row
        gathered = gather(columns)
        turn = columns["turn"].to_numpy()[gathered.order]
        verdict, used = stopping.replay(gathered.votes, turn, kind_named(name).judge, wanted)
        return arrow.struct(
            {
                "item_id": gathered.items,
                "label": _answers(gathered, verdict),
                "n_used": pa.array(used),
            }
        )

    rows = zip(rows_of(labels), kind.to_pylist(), confidence.to_pylist(), strict=True)
    return as_lists(map_rows(replay, list(rows)))


def crowdcast_score_traces(traces: pa.Array) -> pa.Array:
    scores = []
    for columns in rows_of(traces):
        features = np.array(arrow.read_lists(columns["features"]))
        contributor = number(columns["contributor_id"]).codes
        outcome = arrow.read_numbers(columns["is_right"])
        scores.append(arrow.finite(fingerprints.chances_right(features, contributor, outcome)))
    return as_lists(scores)
