models:
  - name: int_crowdcast__job_sizes
    description: One row per job, with its launch time and its size in tasks and tokens.
  - name: int_crowdcast__thesis_speeds
    description: One row per job that has earlier jobs, with the thesis's a and b fitted on them.
