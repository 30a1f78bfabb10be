models:
  - name: stg_crowdcast__tasks
    description: >-
      One row per row of the task log, typed and under our names. `crowdcast.inputs` loads the
      table behind it.
  - name: stg_crowdcast__jobs
    description: One row per row of the jobs input, typed and under our names. Empty without one.
  - name: stg_crowdcast__calendar
    description: One row per row of the calendar input. Empty without one.
  - name: stg_crowdcast__plans
    description: One row per row of the plans input. Empty without one.
  - name: stg_crowdcast__labels
    description: One row per row of the labels input.
  - name: stg_crowdcast__gold
    description: One row per row of the gold input. Empty without one.
  - name: stg_crowdcast__events
    description: One row per row of the events input.
  - name: stg_crowdcast__challenges
    description: One row per row of the challenges input.
  - name: stg_crowdcast__participations
    description: One row per row of the participations input.
