models:
  - name: int_crowdcast__job_sizes
    description: One row per job, with its launch time and its size in tasks and tokens.
  - name: int_crowdcast__thesis_speeds
    description: One row per job that has earlier jobs, with the thesis's a and b fitted on them.
  - name: int_crowdcast__effort_evidence
    description: >-
      One row per job, with lists that describe it and up to 30 earlier jobs as they stood at its
      launch.
  - name: int_crowdcast__task_times
    description: One row per job, with the hours a task expected at launch and for what is left.
  - name: int_crowdcast__pay_terms
    description: One row per job, with its rewards, wages, fee, currency and the hours that it pays for.
  - name: int_crowdcast__paid_hours
    description: One row per job that counts paid hours, contributor and local day, with the time at work.
