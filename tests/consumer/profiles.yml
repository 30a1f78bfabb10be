consumer:
  target: dev
  outputs:
    dev: &dev
      type: duckdb
      path: warehouse.duckdb
      settings:
        TimeZone: Asia/Kolkata  # half an hour off UTC, which must not move any hour
      plugins:
        - module: crowdcast.plugin
    ci:
      <<: *dev
      schema: ci
    without_plugin:
      type: duckdb
      path: warehouse.duckdb
