models:
  - name: int_crowdcast__contributor_job_hours
    description: One row per job, hour and contributor with work, with its totals.
  - name: int_crowdcast__contributor_hours
    description: One row per contributor and hour with work on any job, with the job that had most of it.
  - name: int_crowdcast__active_hours
    description: One row per job and hour with work, with its totals.
  - name: int_crowdcast__series
    description: One row per job with work, with how many whole hours it has.
  - name: int_crowdcast__series_blocks
    description: One row per job and stretch of cutoffs, with the hourly values that they need as lists.
  - name: int_crowdcast__predecessors
    description: >-
      One row per job, with the job that its first contributor came from, and the latest one
      launched before it. Their people are the likeliest to work on it.
  - name: int_crowdcast__type_rhythms
    description: One row per job type and UTC day, with its activity by hour over the 56 days before.
  - name: int_crowdcast__recent_work
    description: One row per running job, with who did its last week of work and how fast.
  - name: int_crowdcast__explored_series
    description: One row per recently active job and metric, with its latest history as a list.
