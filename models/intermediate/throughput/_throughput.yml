models:
  - name: int_crowdcast__active_hours
    description: One row per job and hour with work, with its totals.
  - name: int_crowdcast__series
    description: One row per job and metric, with its hourly values and regressors as lists.
  - name: int_crowdcast__live_runs
    description: One row per running job, metric and model, with the forecast from the as-of hour.
  - name: int_crowdcast__backtest_runs
    description: One row per job, metric, model and past cutoff, with the forecast made there.
  - name: int_crowdcast__thesis_runs
    description: The same for the thesis's three validation folds and its last-24-hours test.
