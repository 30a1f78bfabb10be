"""The SQL functions that describe a series."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from crowdcast_udfs import diagnostics
from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.window import Window

_blas_setting = threading.Lock()


def _fields(numbers: str = "", lists: str = "", texts: str = "reason") -> dict[str, str]:
    kinds = {"double": numbers, "double[]": lists, "varchar": texts}
    return {name: kind for kind, names in kinds.items() for name in names.split()}


DECOMPOSITION = _fields(lists="trend seasonal residual")
STATIONARITY = _fields(numbers="statistic p_value lags critical_value")
AUTOCORRELATIONS = _fields(lists="acf acf_band pacf pacf_band")
RESIDUAL_TESTS = _fields(
    numbers="ljung_box_lags ljung_box ljung_box_p normality_p skewness kurtosis",
    lists="normal_quantiles residual_quantiles",
)


def struct_type(fields: Mapping[str, str]) -> str:
    return f"struct({', '.join(f'{name} {kind}' for name, kind in fields.items())})"


def column_of(fields: Mapping[str, str], rows: Sequence[Mapping[str, Any]]) -> pa.Array:
    def values(name: str, kind: str) -> pa.Array:
        cells = [row.get(name) for row in rows]
        if kind == "double[]":
            arrays = [np.zeros(0) if cell is None else cell for cell in cells]
            return arrow.lists(
                list(map(len, arrays)), arrow.finite(np.concatenate([np.zeros(0), *arrays]))
            )
        return arrow.finite(cells) if kind == "double" else pa.array(cells, pa.string())

    return arrow.struct({name: values(name, kind) for name, kind in fields.items()})


def _rows(y: pa.Array, *options: pa.Array) -> list[tuple[Any, ...]]:
    return list(zip(arrow.read_lists(y), *(each.to_pylist() for each in options), strict=True))


def crowdcast_decompose(y: pa.Array, season: pa.Array) -> pa.Array:
    return column_of(DECOMPOSITION, [diagnostics.decompose(*row) for row in _rows(y, season)])


def crowdcast_stationarity(y: pa.Array, differences: pa.Array) -> pa.Array:
    # Its regressions are large enough for BLAS to split, which would change their last digits.
    with _blas_setting, threadpool_limits(1, "blas"):
        tests = [diagnostics.stationarity(*row) for row in _rows(y, differences)]
    return column_of(STATIONARITY, tests)


def crowdcast_autocorrelations(y: pa.Array, differences: pa.Array, lags: pa.Array) -> pa.Array:
    return column_of(
        AUTOCORRELATIONS,
        [diagnostics.autocorrelations(*row) for row in _rows(y, differences, lags)],
    )


def crowdcast_residual_tests(
    y: pa.Array, model: pa.Array, season: pa.Array, regressors: pa.Array
) -> pa.Array:
    results = []
    for (values, name, period), given in zip(
        _rows(y, model, season), arrow.read_nested_lists(regressors), strict=True
    ):
        outcome = forecast(name, Window(values, 1, period, regressors=given))
        is_own_fit = name.startswith(outcome.fitted_model) and outcome.status in (
            "ok",
            "gaps_filled",
        )
        results.append(
            diagnostics.residual_tests(outcome.forecast.fit.errors, period)
            if is_own_fit
            else {"reason": outcome.status}
        )
    return column_of(RESIDUAL_TESTS, results)
