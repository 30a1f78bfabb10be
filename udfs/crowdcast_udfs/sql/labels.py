"""The SQL functions that judge labels. Each row is one job."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.parallel import map_rows
from crowdcast_udfs.quality import categories, fingerprints, numbers, stopping
from crowdcast_udfs.quality.votes import Codes, arrange
from crowdcast_udfs.sql import arrow

LABELS_TYPE = "struct(item_id varchar, contributor_id varchar, label varchar)[]"
GOLD_TYPE = "struct(item_id varchar, label varchar)[]"
VERDICT_TYPE = """struct(
    items struct(item_id varchar, label varchar, confidence double, is_tie boolean)[],
    contributors struct(
        contributor_id varchar, n_checked double, n_right double, bias double, bias_toward varchar,
        deviation double
    )[],
    has_failed boolean
)"""
TURNS_TYPE = "struct(item_id varchar, contributor_id varchar, label varchar, turn bigint)[]"
REPLAY_TYPE = "struct(item_id varchar, label varchar, n_used bigint)[]"
TRACES_TYPE = "struct(contributor_id varchar, is_right double, features double[])[]"
LABELS_WORTH_A_THREAD = 5_000


class _Numbered(NamedTuple):
    codes: Codes
    names: pa.Array


def _number(texts: pa.Array) -> _Numbered:
    """In the order of the text, so that numbers do not depend on the order of the rows."""
    encoded = texts.dictionary_encode()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order))
    return _Numbered(ranks[encoded.indices.to_numpy()], encoded.dictionary.take(order))


def _jobs(column: pa.Array) -> Iterator[dict[str, pa.Array]]:
    for row in column:
        yield arrow.read_fields(
            row.values if row.is_valid else pa.array([], column.type.value_type)
        )


def _as_lists(rows: list[pa.Array]) -> pa.Array:
    return arrow.lists(list(map(len, rows)), pa.concat_arrays(rows))


class _RefusedError(ValueError):
    """The arguments are wrong, as opposed to a fault of ours on one job."""


_ITEM = pa.struct(
    {"item_id": pa.string(), "label": pa.string(), "confidence": pa.float64(), "is_tie": pa.bool_()}
)
_CONTRIBUTOR = pa.struct(
    {"contributor_id": pa.string()}
    | dict.fromkeys(("n_checked", "n_right", "bias"), pa.float64())
    | {"bias_toward": pa.string(), "deviation": pa.float64()}
)


def crowdcast_infer_labels(labels: pa.Array, gold: pa.Array, method: pa.Array) -> pa.Array:
    def infer(
        job: tuple[dict[str, pa.Array], dict[str, pa.Array], str],
    ) -> tuple[pa.Array, pa.Array]:
        try:
            items, contributors = _infer(*job)
        except _RefusedError:
            raise
        except Exception:
            log_failure(f"The label method {job[2]}")
            return pa.array([], _ITEM), pa.array([], _CONTRIBUTOR)
        return items.cast(_ITEM), contributors.cast(_CONTRIBUTOR)

    jobs = list(zip(_jobs(labels), _jobs(gold), method.to_pylist(), strict=True))
    verdicts = map_rows(infer, jobs, lambda job: len(job[0]["label"]) >= LABELS_WORTH_A_THREAD)
    items, contributors = zip(*verdicts, strict=True)
    fields = {
        "items": _as_lists(list(items)),
        "contributors": _as_lists(list(contributors)),
        "has_failed": pa.array([len(each) == 0 for each in items]),
    }
    return arrow.struct(fields)


def _infer(
    labels: dict[str, pa.Array], gold: dict[str, pa.Array], method: str
) -> tuple[pa.Array, pa.Array]:
    chosen = re.fullmatch(r"auto|numeric|dawid_skene(?:\((\d{1,4})\))?", method or "")
    if not chosen:
        raise _RefusedError(
            f"Unknown method {method!r}. Choose from auto, numeric and dawid_skene."
        )
    if len(labels["label"]) == 0 or any(
        column.null_count for column in (*labels.values(), *gold.values())
    ):
        raise _RefusedError("Give at least one label, and no null items, contributors or labels.")
    item, contributor = _number(labels["item_id"]), _number(labels["contributor_id"])
    label = _number(pa.concat_arrays([labels["label"], gold["label"]]))
    votes = arrange(item.codes, contributor.codes, label.codes[: len(item.codes)], len(label.names))
    known = np.full(votes.n_items + 1, -1)  # the last place takes gold that nobody labelled
    places = pc.index_in(gold["item_id"], item.names).fill_null(votes.n_items).to_numpy()
    known[places] = label.codes[len(item.codes) :]
    known = known[:-1]

    if method == "numeric":
        parts = pc.list_flatten(pc.split_pattern(pc.utf8_trim(label.names, "[]"), ","))
        values = arrow.read_numbers(pc.utf8_trim_whitespace(parts).cast(pa.float64()))
        verdict = numbers.annotator_model(votes, known, values.reshape(votes.n_labels, -1))
        texts = [",".join(f"{value:.10g}" for value in row) for row in verdict.answer.tolist()]
        answers = pa.array(
            [f"[{text}]" if "," in text else text for text in texts], label.names.type
        )
    else:
        if method == "auto":
            verdict = categories.annotator_model(votes, known)
        elif votes.n_labels > categories.MAX_CLASSES:
            raise _RefusedError(
                f"dawid_skene takes at most {categories.MAX_CLASSES} classes; auto takes any."
            )
        else:
            verdict = categories.dawid_skene(votes, known, int(chosen[1] or 50))
        answers = label.names.take(verdict.answer)

    checkable = votes.is_checkable(known)
    n_checked = votes.by_contributor(checkable)
    # With no overlap and no gold, nothing shows how good any label is.
    confidence = verdict.confidence if checkable.any() else verdict.confidence * np.nan
    unknown = np.where(n_checked > 0, 1.0, np.nan)
    items = {
        "item_id": item.names,
        "label": answers,
        "confidence": arrow.finite(confidence),
        "is_tie": pa.array(verdict.is_tie),
    }
    contributors = {
        "contributor_id": contributor.names,
        "n_checked": arrow.finite(n_checked),
        "n_right": arrow.finite(votes.by_contributor(checkable * verdict.rightness)),
        "bias": arrow.finite(verdict.bias * unknown),
        "bias_toward": label.names.take(
            pa.nulls(len(unknown), pa.int64()) if verdict.favourite is None else verdict.favourite
        ),
        "deviation": arrow.finite(
            unknown * (np.nan if verdict.deviation is None else verdict.deviation)
        ),
    }
    return arrow.struct(items), arrow.struct(contributors)


def crowdcast_replay_labels(labels: pa.Array, confidence: pa.Array) -> pa.Array:
    def replay(job: tuple[dict[str, pa.Array], float]) -> pa.Array:
        columns, wanted = job
        item, contributor, label = (
            _number(columns[name]) for name in ("item_id", "contributor_id", "label")
        )
        turn = columns["turn"].to_numpy()
        answer, used = stopping.replay(
            item.codes, contributor.codes, label.codes, turn, len(label.names), wanted
        )
        return arrow.struct(
            {"item_id": item.names, "label": label.names.take(answer), "n_used": pa.array(used)}
        )

    return _as_lists(
        map_rows(replay, list(zip(_jobs(labels), confidence.to_pylist(), strict=True)))
    )


def crowdcast_score_traces(traces: pa.Array) -> pa.Array:
    scores = []
    for columns in _jobs(traces):
        features = np.array(arrow.read_lists(columns["features"]))
        contributor, outcome = (
            _number(columns["contributor_id"]).codes,
            arrow.read_numbers(columns["is_right"]),
        )
        scores.append(arrow.finite(fingerprints.chances_right(features, contributor, outcome)))
    return _as_lists(scores)
