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

    spark:
      type: crowdcast_spark  # dbt-spark's session method, with crowdcast's functions
      schema: "{{ env_var('CROWDCAST_SPARK_SCHEMA', 'crowdcast') }}"
      threads: 4
      server_side_parameters:
        spark.master: "{{ env_var('CROWDCAST_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: "{{ env_var('CROWDCAST_SPARK_MEMORY', '4g') }}"
