"""What each value was expected to be, and within what bounds, given only those before it."""

from typing import Any

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.registry import MODELS, parse_model
from crowdcast_udfs.window import Window

FIRST_FIT, REFIT_GROWTH = 4, 1.3
FEWEST_ERRORS = 7
GROSS = 1.7  # times the deviations of a 99% bound: such a value is kept from the model
LASTING = 3  # gross values in a row are a new level
MOST_SET_ASIDE = 40
SPARSE = 0.3  # the share of zeros from which only the other values have a spread


def expectations(model: str, window: Window) -> dict[str, Any]:
    """The model is refitted as the history grows, and after each gross outlier."""
    y = np.where(np.isfinite(window.y), window.y, np.nan)
    shown, expected = y.copy(), np.full(len(y), np.nan)
    is_robust, gross = MODELS[parse_model(model)[0]].takes_gaps, list[int]()
    known = np.flatnonzero(~np.isnan(y))
    first = int(known[0]) if len(known) else len(y)
    start, fitted_model, status = first + FIRST_FIT, None, "too_short"
    seasoned = first + 2 * window.season  # from here on a model can know the season
    while start < len(y):
        end = min(first + max(int((start - first) * REFIT_GROWTH), start - first + 3), len(y))
        end = min(end, seasoned) if start < seasoned else end
        given = shown[:end].copy()
        if is_robust:  # it finds old outliers itself, and may learn that they recur
            given[: start - LASTING] = y[: start - LASTING]
        expected[start:end], fitted_model, status = _one_step(model, window, given, first, start)
        if len(gross) < MOST_SET_ASIDE:
            lower, upper, _ = _judge(y[:end], expected[:end], seasoned, 0.99, GROSS)
            if len(found := np.flatnonzero(((y[:end] < lower) | (y[:end] > upper))[start:])):
                gross.append(point := start + int(found[0]))
                shown[point], end = expected[point], point + 1
                if gross[-LASTING:] == list(range(end - LASTING, end)):
                    shown[end - LASTING : end] = y[end - LASTING : end]
        start = end
    lower, upper, probability = _judge(y, expected, seasoned, window.level / 100)
    return {
        "expected": np.where(np.isnan(lower), np.nan, expected),
        "lower_bound": lower,
        "upper_bound": upper,
        "anomaly_probability": probability,
        "fitted_model": fitted_model,
        "status": status,
    }


def _one_step(
    model: str, window: Window, y: Floats, first: int, start: int
) -> tuple[Floats, str, str]:
    """For the points from `start` on, by a fit to those before."""
    takes_gaps = MODELS[parse_model(model)[0]].takes_gaps
    filled = y[np.maximum.accumulate(np.where(np.isnan(y), 0, np.arange(len(y))))]
    regressors = tuple(each[: len(y) + 1] for each in window.regressors)
    given = window._replace(y=y, horizon=1, regressors=regressors, n_fitted=start)
    outcome = forecast(model, given) if takes_gaps else None
    if outcome and len(outcome.forecast.fit.fits):
        return outcome.forecast.fit.fits[start:], outcome.fitted_model, outcome.status
    outcome = forecast(
        model, given._replace(y=filled, n_fitted=start if takes_gaps else start - first)
    )
    errors = outcome.forecast.fit.errors
    if not len(errors):  # a model that keeps no errors is asked anew for each point
        asked = (
            forecast(model, given._replace(y=filled[:n], n_fitted=None))
            for n in range(start, len(y))
        )
        return (
            np.array([each.forecast.mean[0] for each in asked]),
            outcome.fitted_model,
            outcome.status,
        )
    errors = np.concatenate([np.full(len(y) - len(errors), np.nan), errors])
    fits = np.where(np.isnan(errors), np.roll(filled, 1), filled - errors)
    return fits[start:], outcome.fitted_model, outcome.status


def _judge(
    y: Floats, expected: Floats, seasoned: int, level: float, widening: float = 1.0
) -> Floats:
    """Errors from before the season was known count only until there are enough later ones."""
    found = np.array(
        _bounds(y, np.where(np.arange(len(y)) < seasoned, np.nan, expected), level, widening)
    )
    n_early = min(seasoned + 10 * FEWEST_ERRORS, len(y))
    early = np.array(_bounds(y[:n_early], expected[:n_early], level, widening))
    found[:, :n_early] = np.where(np.isnan(found[0, :n_early]), early, found[:, :n_early])
    return found


def _bounds(
    y: Floats, expected: Floats, level: float, widening: float
) -> tuple[Floats, Floats, Floats]:
    """And the share of ordinary values that would lie nearer."""
    with importing:
        from scipy.special import stdtr, stdtrit

        from crowdcast_udfs.kernels.spreads import running_spreads

    with np.errstate(all="ignore"):
        centre, spread, freedom, power, shift, zero_share = running_spreads(y, expected, SPARSE)
        freedom = np.where(freedom >= FEWEST_ERRORS - 3, freedom, np.nan)
        is_sparse = zero_share >= SPARSE
        tail = np.where(is_sparse, np.minimum((1 - level) / (1 - zero_share), 0.5), (1 - level) / 2)
        margin = widening * stdtrit(freedom, 1 - tail) * spread

        def undo(z: Floats) -> Floats:
            return np.select([power == 1, power == 0], [z, np.exp(z)], z.clip(min=0) ** 2) - shift

        scaled = np.select(
            [power == 1, power == 0],
            [y, np.log((y + shift).clip(min=1e-300))],
            np.sqrt((y + shift).clip(min=0)),
        )
        distance = (scaled - centre) / spread
        probability = np.where(
            is_sparse,
            (y != 0) * (1 - (1 - zero_share) * stdtr(freedom, -distance)),
            1 - 2 * stdtr(freedom, -np.abs(distance)),
        )
        lower = np.where(is_sparse, 0 * margin, undo(centre - margin))
        has_negatives = np.fmin.accumulate(np.append(0, y))[:-1] < 0
        return np.where(has_negatives, lower, lower.clip(min=0)), undo(centre + margin), probability
