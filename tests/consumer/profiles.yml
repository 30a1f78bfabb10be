consumer:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: warehouse.duckdb
      settings:
        TimeZone: Asia/Kolkata  # half an hour off UTC, which must not move any hour
      plugins:
        - module: crowdcast.plugin
    without_plugin:
      type: duckdb
      path: warehouse.duckdb
