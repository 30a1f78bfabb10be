models:
  - name: int_crowdcast__plan_rows
    description: One row per row of the plans input, with its defaults, and why it cannot be used.
  - name: int_crowdcast__dependencies
    description: One row per job that depends on another, and why that link is not used.
  - name: int_crowdcast__pooled_jobs
    description: One row per job that may be forecast together with others, with the moment from which it is.
  - name: int_crowdcast__handovers
    description: >-
      How people have moved between jobs. A row without a helping_share only links two jobs. The
      others add up to the share of a finished job's people who went to help one that was under way.
  - name: int_crowdcast__newcomer_days
    description: >-
      One row per day, kind of newcomer and number of their working day on a job: their hours, and
      the time that their colleagues needed for as much.
  - name: int_crowdcast__correlations
    description: One row per stretch of days, with how far jobs' days had risen and fallen together by then.
  - name: int_crowdcast__daily_crowds
    description: One row per open job, with the people in a day of its work.
  - name: int_crowdcast__pool_contexts
    description: One row per pool, with the plans, handovers and newcomers' paces that were known to it.
