"""The SQL functions, as Arrow in and Arrow out. An engine registers each of `FUNCTIONS`."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from crowdcast_udfs.sql import (
    answers,
    contests,
    estimates,
    forecasts,
    holidays,
    labels,
    links,
    outlooks,
    pools,
    rankings,
    statistics,
    tables,
)


@dataclass(frozen=True)
class SqlFunction:
    call: Callable[..., pa.Array]  # its name is the name in SQL
    parameter_types: tuple[str, ...]
    return_type: str


FUNCTIONS = (
    SqlFunction(
        forecasts.crowdcast_forecast,
        ("double[]", "varchar", "bigint", "bigint"),
        forecasts.STEPS_TYPE,
    ),
    SqlFunction(forecasts.crowdcast_fit, ("double[]", "varchar", "bigint"), forecasts.FIT_TYPE),
    SqlFunction(
        forecasts.crowdcast_run_models,
        ("double[]", "varchar[]", "bigint", "bigint", "double", "double[][]"),
        forecasts.RUNS_TYPE,
    ),
    SqlFunction(
        outlooks.crowdcast_foresee,
        (pools.MEMBERS_TYPE, pools.CONTEXT_TYPE),
        outlooks.OUTLOOKS_TYPE,
    ),
    SqlFunction(estimates.crowdcast_effort, (estimates.EFFORT_JOBS_TYPE,), estimates.EFFORT_TYPE),
    SqlFunction(
        holidays.crowdcast_holidays, ("varchar", "bigint", "bigint"), holidays.HOLIDAYS_TYPE
    ),
    SqlFunction(links.crowdcast_follow_links, (links.LINKS_TYPE,), links.LINKS_TYPE),
    SqlFunction(links.crowdcast_find_cycles, (links.LINKS_TYPE,), links.LINKS_TYPE),
    SqlFunction(tables.crowdcast_grain, ("double[][]",), "varchar"),
    SqlFunction(tables.crowdcast_extent, (tables.ROWS_TYPE,), tables.EXTENT_TYPE),
    SqlFunction(
        tables.crowdcast_lay_out,
        (tables.ROWS_TYPE, "double[][]", tables.EXTENT_TYPE, "varchar", "bigint", "bigint"),
        tables.LAID_OUT_TYPE,
    ),
    SqlFunction(
        tables.crowdcast_forecast_series, (tables.SERIES_TYPE, "varchar"), forecasts.STEPS_TYPE
    ),
    SqlFunction(
        statistics.crowdcast_decompose,
        ("double[]", "bigint"),
        statistics.struct_type(statistics.DECOMPOSITION),
    ),
    SqlFunction(
        statistics.crowdcast_stationarity,
        ("double[]", "bigint"),
        statistics.struct_type(statistics.STATIONARITY),
    ),
    SqlFunction(
        statistics.crowdcast_autocorrelations,
        ("double[]", "bigint", "bigint"),
        statistics.struct_type(statistics.AUTOCORRELATIONS),
    ),
    SqlFunction(
        statistics.crowdcast_residual_tests,
        ("double[]", "varchar", "bigint", "double[][]"),
        statistics.struct_type(statistics.RESIDUAL_TESTS),
    ),
    SqlFunction(
        tables.crowdcast_expectations,
        (tables.SERIES_TYPE, "varchar"),
        statistics.struct_type(tables.EXPECTATIONS),
    ),
    SqlFunction(answers.crowdcast_split_answers, ("varchar",), answers.ANSWERS_TYPE),
    SqlFunction(
        answers.crowdcast_recognise_kind,
        (answers.CELLS_TYPE, answers.QUESTION_TYPE),
        answers.READING_TYPE,
    ),
    SqlFunction(
        answers.crowdcast_read_answer,
        ("varchar", answers.STYLE_TYPE, "varchar"),
        answers.VALUE_TYPE,
    ),
    SqlFunction(answers.crowdcast_score_answer, ("varchar",) * 3, answers.SCORE_TYPE),
    SqlFunction(
        labels.crowdcast_infer_labels,
        (labels.LABELS_TYPE, labels.GOLD_TYPE, labels.TEXTS_TYPE, "varchar", "boolean"),
        labels.VERDICT_TYPE,
    ),
    SqlFunction(
        labels.crowdcast_replay_labels, (labels.TURNS_TYPE, "varchar", "double"), labels.REPLAY_TYPE
    ),
    SqlFunction(
        rankings.crowdcast_rank_candidates, (rankings.COMPARISONS_TYPE,), rankings.RANKING_TYPE
    ),
    SqlFunction(labels.crowdcast_score_traces, (labels.TRACES_TYPE,), "double[]"),
    SqlFunction(
        contests.crowdcast_predict_participation,
        (contests.SAMPLES_TYPE, "varchar"),
        contests.CHANCES_TYPE,
    ),
    SqlFunction(contests.crowdcast_compare_groups, ("double[][]",), contests.COMPARISON_TYPE),
)
