crowdcast:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # dbt's scratch space. The results go to the file named by the var crowdcast_db.
      path: "{{ env_var('CROWDCAST_WORK_FILE', 'crowdcast_work.duckdb') }}"
      threads: 4
      settings:
        TimeZone: UTC
      plugins:
        - module: crowdcast.plugin
