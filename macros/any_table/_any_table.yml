macros:
  - name: forecast
    description: A select of the next periods of each series in a relation. See docs/any-table.md.
  - name: backtest
    description: A select of forecasts from past cutoffs, beside what happened.
  - name: evaluate
    description: A select of each series' backtest errors and coverage.
  - name: decompose
    description: A select of each period's trend, seasonal and residual parts.
  - name: anomalies
    description: A select of each period with its expected range, and whether it left it.
