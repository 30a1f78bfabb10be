"""Print the CPU seconds that statsforecast takes for a competition's series, once it is warm."""

import sys
import time

import pandas as pd
from statsforecast.models import MSTL, AutoETS

if __name__ == "__main__":
    path, name, horizon = sys.argv[1:]
    rows = pd.read_parquet(path).query("not is_test").sort_values("period")
    series = [each.to_numpy(float) for _, each in rows.groupby("series_id")["y"]]
    model = AutoETS(12) if name == "AutoETS" else MSTL([24, 168])
    model.forecast(series[0], int(horizon), level=[80])
    start = time.process_time()
    for y in series:
        model.forecast(y, int(horizon), level=[80])
    print(time.process_time() - start)
