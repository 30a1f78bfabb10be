models:
  - name: stg_crowdcast__tasks
    description: >-
      One row per row of the task log, typed and under our names. `crowdcast.inputs` loads the
      table behind it.
  - name: stg_crowdcast__jobs
    description: One row per row of the jobs input, typed and under our names. Empty without one.
