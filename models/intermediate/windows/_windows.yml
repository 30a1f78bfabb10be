models:
  - name: int_crowdcast__checkpoints
    description: One row per recently finished job and progress at which its finish time is backtested.
  - name: int_crowdcast__thesis_folds
    description: One row per job and cutoff in the thesis's test design.
  - name: int_crowdcast__cutoffs
    description: >-
      One row per purpose, job and moment from which a forecast is made. Tasks before the cutoff's
      hour are known, and so are those in it up to `seen_until`, where that is set.
  - name: int_crowdcast__pool_members
    description: >-
      One row per cutoff, with the pool of jobs that it is forecast in; and one for each companion,
      a job that is simulated only for its effect on the others.
  - name: int_crowdcast__windows
    description: One row per pool member, with the work done and left by then. The work left includes rework.
  - name: int_crowdcast__window_series
    description: One row per window, with the job's whole hours before it as lists.
  - name: int_crowdcast__window_metrics
    description: One row per window and chosen metric, with the series and regressors that the thesis's models take.
  - name: int_crowdcast__window_people
    description: One row per window and person whom auto follows by name.
  - name: int_crowdcast__window_timesheets
    description: One row per window, listing each hour that its people worked on any job in the last six weeks.
  - name: int_crowdcast__window_days_off
    description: One row per window, listing the days off that apply to its job or its people.
  - name: int_crowdcast__window_earlier_jobs
    description: One row per window, listing how long finished jobs of its type took before and after the same progress.
  - name: int_crowdcast__window_situations
    description: One row per window, with all that auto knows of it.
