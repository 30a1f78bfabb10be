"""The SQL functions that forecast a series."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.arrays import Ragged
from crowdcast_udfs.forecasting import Outcomes, forecast_all
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.window import Window
from crowdcast_udfs.workers import in_workers

_STEP = "horizon integer, forecast double, typical double, lower_bound double, upper_bound double"
STEPS_TYPE = f"struct({_STEP}, fitted_model varchar, status varchar)[]"
FIT_TYPE = (
    "struct(sse double, loglik double, aic double, bic double, parameters map(varchar, double),"
    " status varchar, fitted_model varchar, mae double)"
)
RUN_TYPE = f"struct(steps struct({_STEP})[], fit {FIT_TYPE})"
RUNS_TYPE = f"struct(model varchar, run {RUN_TYPE})[]"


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


@in_workers
def crowdcast_run_models(
    y: pa.Array,
    models: pa.Array,
    horizon: pa.Array,
    season: pa.Array,
    level: pa.Array,
    regressors: pa.Array,
) -> pa.Array:
    """Each model's forecast and fit, with every option. The marts call this."""
    rows = zip(
        arrow.read_lists(y),
        _given(horizon, "horizon"),
        _given(season, "season"),
        _given(level, "level"),
        arrow.read_nested_lists(regressors),
        strict=True,
    )
    names = _given(models, "models")
    found = runs(forecast_all(names, [Window(*row) for row in rows]))
    fields = {"model": pc.list_flatten(models).cast(pa.string()), "run": found}
    return arrow.lists(list(map(len, names)), arrow.struct(fields))


def runs(outcomes: Outcomes) -> pa.Array:
    return arrow.struct({"steps": steps(outcomes, with_fit=False), "fit": _fits(outcomes)})


def _given(column: pa.Array, name: str) -> list[Any]:
    if column.null_count:
        raise ValueError(f"The argument `{name}` must not be null.")
    return list(column.to_pylist())


def run_all(model: pa.Array, windows: Sequence[Window]) -> Outcomes:
    return forecast_all([[name] for name in _given(model, "model")], windows)


def steps(outcomes: Outcomes, with_fit: bool = True) -> pa.Array:
    lengths = np.array(outcomes.horizons, int)
    row = np.repeat(np.arange(len(lengths)), lengths)
    first_of_row = (np.cumsum(lengths) - lengths)[row]
    names = ("forecast", "typical", "lower_bound", "upper_bound")
    fields = {
        "horizon": pa.array(np.arange(len(row)) - first_of_row + 1, pa.int32()),
        **dict(zip(names, map(pa.array, outcomes.steps + 0.0), strict=True)),
    }
    if with_fit:
        fields["fitted_model"] = pa.array(outcomes.fitted_models, pa.string()).take(row)
        fields["status"] = pa.array(outcomes.statuses, pa.string()).take(row)
    return arrow.lists(outcomes.horizons, arrow.struct(fields))


@np.errstate(all="ignore")
def _fits(outcomes: Outcomes) -> pa.Array:
    fits = outcomes.fits
    errors = Ragged.of([fit.errors for fit in fits])
    fields = {
        "sse": arrow.finite(errors.reduce(np.add, errors.values**2)),
        "loglik": arrow.finite([fit.loglik for fit in fits]),
        "aic": arrow.finite([fit.aic for fit in fits]),
        "bic": arrow.finite([fit.bic for fit in fits]),
        "parameters": arrow.maps(
            [fit.parameter_names for fit in fits], [fit.parameter_values for fit in fits]
        ),
        "status": pa.array(outcomes.statuses, pa.string()),
        "fitted_model": pa.array(outcomes.fitted_models, pa.string()),
        "mae": arrow.finite(errors.reduce(np.add, np.abs(errors.values)) / errors.lengths),
    }
    return arrow.struct(fields)
