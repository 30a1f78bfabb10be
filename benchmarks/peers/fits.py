"""Print statsforecast's CPU seconds for each model on the series in a JSON file."""

import json
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from statsforecast.models import ARIMA, AutoETS


def new_model(name: str) -> Any:
    if name == "holt_winters":
        return AutoETS(season_length=24, model="AAA", damped=True)
    return ARIMA(order=(6, 1, 2), seasonal_order=(2, 1, 0), season_length=24, method="ML")


def cpu_seconds(name: str, y: Any, regressor: Any = None) -> float | None:
    """The cost of one 24-hour forecast with an interval; None if statsforecast refuses."""
    known = (
        {} if regressor is None else {"X": regressor[:-24, None], "X_future": regressor[-24:, None]}
    )
    start = time.process_time()
    try:
        with warnings.catch_warnings(action="ignore"):
            new_model(name).forecast(np.asarray(y, dtype=float), 24, level=[80], **known)
    except Exception:
        return None
    return time.process_time() - start


if __name__ == "__main__":
    series = json.loads(Path(sys.argv[1]).read_text())
    cpu_seconds(sys.argv[2], series[0])  # warm-up
    print(json.dumps([cpu_seconds(sys.argv[2], y) for y in series]))
