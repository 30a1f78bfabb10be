"""Print statsforecast's seconds for Holt-Winters on a long table, on every core."""

import sys
import time

import pandas as pd
from statsforecast import StatsForecast

from benchmarks.peers.fits import new_model

if __name__ == "__main__":
    start = time.perf_counter()
    table = pd.read_parquet(sys.argv[1])
    StatsForecast([new_model("holt_winters")], freq="h", n_jobs=-1).forecast(24, table, level=[80])
    print(time.perf_counter() - start)
