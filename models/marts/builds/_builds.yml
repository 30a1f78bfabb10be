models:
  - name: crowdcast__backtest_info
    description: One row that says which build the backtests come from. A refresh keeps them.
    columns: &build
      - {name: as_of, description: The moment that those tables describe.}
      - {name: last_task_at, description: The last usable task of that build.}
      - {name: built_at, description: When that build started.}
      - {name: inputs, description: "Its inputs, in JSON."}
      - {name: vars, description: "Its settings, in JSON."}
      - {name: version, description: The version of crowdcast that made it.}

  - name: crowdcast__exploration_info
    description: One row that says which build the slow analyses come from.
    columns: *build

  - name: crowdcast__order_search_info
    description: One row that says which build the order search comes from.
    columns: *build
