models:
  - name: int_crowdcast__series_runs
    description: One row per window, metric and model but auto, with its forecast. Only the rows that are read are fitted.
  - name: int_crowdcast__asked_windows
    description: One row per window, with its situation, what is asked of it, and its terms in a pool.
  - name: int_crowdcast__auto_runs
    description: One row per window, with auto's outlook. Only the rows that are read are simulated.
  - name: int_crowdcast__live_outlooks
    description: One row per open job and purpose, with auto's outlook from now, or from before a silence or the last two days.
  - name: int_crowdcast__period_outlooks
    description: One row per open job, with its coming days and weeks.
  - name: int_crowdcast__live_series_runs
    description: The live forecast's runs of every model but auto. They wait for no outlook, so both are fitted at once.
  - name: int_crowdcast__live_runs
    description: One row per running job, metric and model, with the forecast from the as-of hour.
  - name: int_crowdcast__backtest_runs
    description: One row per job, metric, model and past cutoff, with the forecast made there.
  - name: int_crowdcast__thesis_runs
    description: The same for the thesis's three validation folds and its last-24-hours test.
