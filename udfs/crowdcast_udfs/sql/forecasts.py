"""The SQL functions that forecast a series."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from crowdcast_udfs.forecasting import Outcome, forecast
from crowdcast_udfs.parallel import map_rows
from crowdcast_udfs.registry import MODELS, parse_model
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.window import Window

STEPS_TYPE = (
    "struct(horizon integer, forecast double, typical double, lower_bound double,"
    " upper_bound double, fitted_model varchar, status varchar)[]"
)
FIT_TYPE = (
    "struct(sse double, loglik double, aic double, bic double, parameters map(varchar, double),"
    " status varchar, fitted_model varchar, mae double)"
)
RUN_TYPE = f"struct(steps {STEPS_TYPE}, fit {FIT_TYPE})"


def crowdcast_forecast(
    y: pa.Array, model: pa.Array, horizon: pa.Array, season: pa.Array
) -> pa.Array:
    rows = zip(
        arrow.read_lists(y), _given(horizon, "horizon"), _given(season, "season"), strict=True
    )
    return steps(run_all(model, [Window(*row) for row in rows]))


def crowdcast_fit(y: pa.Array, model: pa.Array, season: pa.Array) -> pa.Array:
    rows = zip(arrow.read_lists(y), _given(season, "season"), strict=True)
    return _fits(run_all(model, [Window(values, 1, period) for values, period in rows]))


def crowdcast_run_model(
    y: pa.Array,
    model: pa.Array,
    horizon: pa.Array,
    season: pa.Array,
    level: pa.Array,
    regressors: pa.Array,
) -> pa.Array:
    """The forecast and its fit from one run, with every option. The marts call this."""
    rows = zip(
        arrow.read_lists(y),
        _given(horizon, "horizon"),
        _given(season, "season"),
        _given(level, "level"),
        arrow.read_nested_lists(regressors),
        strict=True,
    )
    return runs(run_all(model, [Window(*row) for row in rows]))


def runs(outcomes: Sequence[Outcome]) -> pa.Array:
    return arrow.struct({"steps": steps(outcomes), "fit": _fits(outcomes)})


def _given(column: pa.Array, name: str) -> list[Any]:
    if column.null_count:
        raise ValueError(f"The argument `{name}` must not be null.")
    return list(column.to_pylist())


def run_all(model: pa.Array, windows: Sequence[Window]) -> list[Outcome]:
    rows = list(zip(_given(model, "model"), windows, strict=True))
    return map_rows(lambda row: forecast(*row), rows, lambda row: _is_heavy(*row))


def _is_heavy(model: str, window: Window) -> bool:
    """A series of under two seasons mostly falls back to a baseline."""
    return MODELS[parse_model(model)[0]].is_compiled and len(window.y) >= 2 * window.season


def steps(outcomes: Sequence[Outcome]) -> pa.Array:
    forecasts = [outcome.forecast for outcome in outcomes]
    lengths = [len(each.mean) for each in forecasts]
    row = np.repeat(np.arange(len(lengths)), lengths)
    first_of_row = np.searchsorted(row, row)
    fields = {
        "horizon": pa.array(np.arange(len(row)) - first_of_row + 1, pa.int32()),
        "forecast": arrow.joined([each.mean for each in forecasts]),
        "typical": arrow.joined([each.typical for each in forecasts]),
        "lower_bound": arrow.joined([each.lower for each in forecasts]),
        "upper_bound": arrow.joined([each.upper for each in forecasts]),
        "fitted_model": pa.array([each.fitted_model for each in outcomes], pa.string()).take(row),
        "status": pa.array([each.status for each in outcomes], pa.string()).take(row),
    }
    return arrow.lists(lengths, arrow.struct(fields))


@np.errstate(over="ignore")
def _fits(outcomes: Sequence[Outcome]) -> pa.Array:
    fits = [outcome.forecast.fit for outcome in outcomes]
    fields = {
        "sse": arrow.finite([fit.sse for fit in fits]),
        "loglik": arrow.finite([fit.loglik for fit in fits]),
        "aic": arrow.finite([fit.aic for fit in fits]),
        "bic": arrow.finite([fit.bic for fit in fits]),
        "parameters": arrow.maps(
            [fit.parameter_names for fit in fits], [fit.parameter_values for fit in fits]
        ),
        "status": pa.array([each.status for each in outcomes], pa.string()),
        "fitted_model": pa.array([each.fitted_model for each in outcomes], pa.string()),
        "mae": arrow.finite([fit.mae for fit in fits]),
    }
    return arrow.struct(fields)
