"""Descriptive statistics of a series, from statsmodels. Each says why, where it has no answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.forecasting import fill_gaps
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.window import CannotFitError

Statistics = dict[str, Any]
Arguments = ParamSpec("Arguments")

QQ_PERCENTS = np.arange(1, 100, 2)


def _with_reason(statistic: Callable[Arguments, Statistics]) -> Callable[Arguments, Statistics]:
    @wraps(statistic)
    def attempt(*arguments: Arguments.args, **named: Arguments.kwargs) -> Statistics:
        try:
            with np.errstate(all="ignore"):
                return statistic(*arguments, **named)
        except CannotFitError as reason:
            return {"reason": str(reason)}
        except (ValueError, np.linalg.LinAlgError):
            return {"reason": "degenerate"}

    return attempt


def _usable(y: Floats, fewest: int, differences: int = 0) -> Floats:
    y = np.diff(fill_gaps(y), differences)
    if len(y) < fewest:
        raise CannotFitError("too_short")
    if y.min() == y.max():
        raise CannotFitError("constant")
    return y


@_with_reason
def decompose(y: Floats, season: int) -> Statistics:
    """Additive, by a centred moving average, so half a season at each end has no trend."""
    with importing:
        from statsmodels.tsa.seasonal import seasonal_decompose

    filled = fill_gaps(y)
    if season < 2 or len(filled) < 2 * season:
        raise CannotFitError("too_short" if season > 1 else "no_season")
    parts = seasonal_decompose(filled, period=season)
    unknown = np.full(len(y) - len(filled), np.nan)
    named = {"trend": parts.trend, "seasonal": parts.seasonal, "residual": parts.resid}
    return {name: np.concatenate([unknown, values]) for name, values in named.items()}


@_with_reason
def stationarity(y: Floats, differences: int) -> Statistics:
    """The augmented Dickey-Fuller test, with a constant and its lags chosen by AIC."""
    with importing:
        from statsmodels.tsa.stattools import adfuller

    statistic, p_value, lags, _, critical, *_ = adfuller(
        _usable(y, 20, differences), result_object=False
    )
    return {
        "statistic": statistic,
        "p_value": p_value,
        "lags": lags,
        "critical_value": critical["5%"],
    }


@_with_reason
def autocorrelations(y: Floats, differences: int, most_lags: int) -> Statistics:
    """From lag 1, with the half-widths of their 95% bands: Bartlett's for the ACF."""
    with importing:
        from statsmodels.tsa.stattools import acf, pacf

    y = _usable(y, 8, differences)
    lags = min(most_lags, len(y) // 2 - 1)
    plain, plain_bounds = acf(y, nlags=lags, alpha=0.05, result_object=False)
    partial, partial_bounds = pacf(y, nlags=lags, alpha=0.05, method="ldb", result_object=False)
    return {
        "acf": plain[1:],
        "acf_band": (plain_bounds[:, 1] - plain)[1:],
        "pacf": partial[1:],
        "pacf_band": (partial_bounds[:, 1] - partial)[1:],
    }


@_with_reason
def residual_tests(errors: Floats, season: int) -> Statistics:
    """Ljung-Box up to one season, Jarque-Bera, and the standardised errors' quantiles."""
    with importing:
        from scipy.stats import norm
        from statsmodels.stats.diagnostic import acorr_ljungbox
        from statsmodels.stats.stattools import jarque_bera

    errors = _usable(errors, 20)
    lags = min(season, len(errors) // 5)
    ljung_box = acorr_ljungbox(errors, lags=[lags]).iloc[0]
    _, normality_p, skewness, kurtosis = jarque_bera(errors)
    return {
        "ljung_box_lags": lags,
        "ljung_box": ljung_box["lb_stat"],
        "ljung_box_p": ljung_box["lb_pvalue"],
        "normality_p": normality_p,
        "skewness": skewness,
        "kurtosis": kurtosis,
        "normal_quantiles": norm.ppf(QQ_PERCENTS / 100),
        "residual_quantiles": np.percentile((errors - errors.mean()) / errors.std(), QQ_PERCENTS),
    }
