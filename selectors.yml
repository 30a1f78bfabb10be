selectors:
  - name: standard
    description: Everything but the slow analyses.
    default: true
    definition:
      union:
        - fqn:*
        - exclude: [tag:on_request]

  - name: refresh
    description: The live tables, for hourly runs.
    definition:
      union:
        - fqn:*
        - exclude: [tag:backtest]

  - name: explore
    description: Also decomposition, stationarity, autocorrelations and residual diagnostics.
    definition:
      union:
        - fqn:*
        - exclude: [tag:order_search]

  - name: everything
    description: Also the search for SARIMA's order and SARIMAX's regressors.
    definition: fqn:*
