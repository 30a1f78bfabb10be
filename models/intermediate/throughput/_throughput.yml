models:
  - name: int_crowdcast__active_hours
    description: One row per job and hour with work, with its totals.
  - name: int_crowdcast__series
    description: One row per job and metric, with how many whole hours it has.
  - name: int_crowdcast__series_blocks
    description: One row per job and stretch of cutoffs, with the hourly values that they need as lists.
  - name: int_crowdcast__live_runs
    description: One row per running job, metric and model, with the forecast from the as-of hour.
  - name: int_crowdcast__backtest_runs
    description: One row per job, metric, model and past cutoff, with the forecast made there.
  - name: int_crowdcast__thesis_runs
    description: The same for the thesis's three validation folds and its last-24-hours test.
  - name: int_crowdcast__yesterdays_runs
    description: One row per running job, with the forecast that auto would have made 24 hours ago.
  - name: int_crowdcast__type_rhythms
    description: One row per job type and UTC day, with its activity by hour over the 56 days before.
  - name: int_crowdcast__recent_work
    description: One row per running job, with who did its last week of work and how fast.
  - name: int_crowdcast__thesis_windows
    description: One row per job, metric and cutoff in the thesis's test design.
  - name: int_crowdcast__explored_series
    description: One row per recently active job and metric, with its latest history as a list.
