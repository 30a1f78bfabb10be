"""The SQL functions behind the table macros."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from crowdcast_udfs.series import layout
from crowdcast_udfs.series.anomalies import expectations
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.forecasts import run_all, steps
from crowdcast_udfs.sql.holidays import public_holidays
from crowdcast_udfs.sql.statistics import column_of
from crowdcast_udfs.window import Dates, Window
from crowdcast_udfs.workers import in_workers

MANY_POINTS = 400_000  # about two seconds of `auto`, which is what workers take to start
ROWS_TYPE = "struct(period double, lead double, tail double, length double, total double)[]"
EXTENT_TYPE = "struct(last bigint, status varchar)"
LAID_OUT_TYPE = "struct(first bigint, y double[], regressors double[][], status varchar)"
SERIES_TYPE = """struct(
    y double[], regressors double[][], first_period timestamp, grain varchar, holidays varchar,
    season bigint, horizon bigint, level double
)"""
EXPECTATIONS = dict.fromkeys(
    ("expected", "lower_bound", "upper_bound", "anomaly_probability"), "double[]"
) | {
    "fitted_model": "varchar",
    "status": "varchar",
}


def crowdcast_grain(samples: pa.Array) -> pa.Array:
    return pa.array(map(layout.grain_of, arrow.read_nested_lists(samples)), pa.string())


def _extent(period: np.ndarray, *others: np.ndarray) -> layout.Extent | None:
    (known,) = np.nonzero(np.isfinite(others[-1]))
    order = known[period[known].argsort()]
    return (
        layout.extent(layout.Rows(*(each[order] for each in (period, *others[:-1]))))
        if len(known)
        else None
    )


def crowdcast_extent(rows: pa.Array) -> pa.Array:
    found = [_extent(*each) for each in arrow.read_tables(rows)]
    return pa.array(
        [each and {"last": each.last, "status": each.status} for each in found],
        pa.struct({"last": pa.int64(), "status": pa.string()}),
    )


def crowdcast_lay_out(
    rows: pa.Array,
    regressors: pa.Array,
    table: pa.Array,
    fill: pa.Array,
    history: pa.Array,
    horizon: pa.Array,
) -> pa.Array:
    """A series runs to the end of its `table`, or else to its own. Regressors follow their period's number."""
    firsts, series, inputs, statuses = [], [], [], []
    options = (each.to_pylist() for each in (table, fill, history, horizon))
    for columns, given, whole, method, most, ahead in zip(
        arrow.read_tables(rows), arrow.read_nested_lists(regressors), *options, strict=True
    ):
        periods, totals = columns[0], np.where(np.isfinite(columns[-1]), columns[-1], np.nan)
        own = _extent(*columns) or layout.Extent(int(periods.min()), int(periods.min()) - 1)
        last, status = whole.values() if whole else own[1:]
        first = min(max(own.first, last + 1 - most), last + 1)
        y = layout.fill(periods, totals, first, last + 1 - first, method)
        table_of = np.array(given).T if given else np.zeros((1, 0))
        values = [
            layout.spread_out(table_of[0], each, first, len(y) + ahead, np.nan)
            for each in table_of[1:]
        ]
        if any(np.isnan(each[len(y) :]).any() for each in values):
            status = status or "regressors_unknown"
        firsts.append(first)
        series.append(y)
        inputs.append([np.where(np.isfinite(each), each, _usual(each)) for each in values])
        statuses.append(status)
    flat = [each for values in inputs for each in values]
    return arrow.struct(
        {
            "first": pa.array(firsts, pa.int64()),
            "y": arrow.lists(
                list(map(len, series)), arrow.finite(np.concatenate([np.zeros(0), *series]))
            ),
            "regressors": arrow.lists(
                list(map(len, inputs)), arrow.lists(list(map(len, flat)), arrow.joined(flat))
            ),
            "status": pa.array(statuses, pa.string()),
        }
    )


def _usual(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) else 0.0


def _windows(series: pa.Array) -> list[Window]:
    fields = arrow.read_fields(series)
    grains, regions, seasons, horizons, levels = (
        fields[name].to_pylist() for name in ("grain", "holidays", "season", "horizon", "level")
    )
    for region in set(regions) - {None}:
        public_holidays(region.upper(), range(0), "holidays")
    rows = zip(
        arrow.read_lists(fields["y"]),
        horizons,
        seasons,
        levels,
        arrow.read_nested_lists(fields["regressors"]),
        map(Dates, fields["first_period"].to_numpy(zero_copy_only=False), grains, regions),
        strict=True,
    )
    return [
        Window(
            y,
            horizon,
            season,
            level,
            tuple(each[: len(y) + horizon] for each in regressors),
            dates=dates,
        )
        for y, horizon, season, level, regressors, dates in rows
    ]


def _is_long_work(series: pa.Array, model: pa.Array) -> bool:
    """Only `auto` spends its time in Python."""
    n_points = len(pc.list_flatten(arrow.read_fields(series)["y"]))
    return n_points >= MANY_POINTS and str(model[0]).lower() == "auto"


@partial(in_workers, is_large=_is_long_work)
def crowdcast_forecast_series(series: pa.Array, model: pa.Array) -> pa.Array:
    return steps(run_all(model, _windows(series)))


@partial(in_workers, is_large=_is_long_work)
def crowdcast_expectations(series: pa.Array, model: pa.Array) -> pa.Array:
    return column_of(EXPECTATIONS, list(map(expectations, model.to_pylist(), _windows(series))))
