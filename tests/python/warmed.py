"""What the parent of `warm`'s processes does once, so that they need not."""

import gc

import numpy as np

from crowdcast_udfs.forecasting import forecast
from crowdcast_udfs.window import Window

for model in ("holt_winters", "sarima", "crowd"):
    forecast(model, Window(np.arange(100.0) ** 2 % 7, 24, 24))
gc.freeze()
gc.set_threshold(1_000_000)  # as the command does; plain dbt would spend a fifth of its time there
