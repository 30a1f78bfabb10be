models:
  - name: int_crowdcast__contributor_hours
    description: One row per contributor and hour with work on any job, with the job that had most of it.
  - name: int_crowdcast__series
    description: One row per job with work, with how many whole hours it has.
  - name: int_crowdcast__series_blocks
    description: One row per job and stretch of cutoffs, with the hourly values that they need as lists.
  - name: int_crowdcast__predecessors
    description: One row per job whose first contributor came from another job, with that job.
  - name: int_crowdcast__type_rhythms
    description: One row per job type and UTC day, with its activity by hour over the 56 days before.
  - name: int_crowdcast__recent_work
    description: One row per running job, with who did its last week of work and how fast.
  - name: int_crowdcast__explored_series
    description: One row per recently active job and metric, with its latest history as a list.

unit_tests:
  - name: crowdcast_an_hour_goes_to_the_job_that_had_most_of_it
    model: int_crowdcast__contributor_hours
    given:
      - input: ref('crowdcast__jobs')
        rows: [{job_id: a}, {job_id: b}]
      - input: ref('core_crowdcast__contributor_job_hours')
        format: csv
        rows: |
          contributor_id,hour_at,job_id,tasks
          mostly_b,2024-03-01 10:00:00+00,a,1
          mostly_b,2024-03-01 10:00:00+00,b,2
          even,2024-03-01 10:00:00+00,b,2
          even,2024-03-01 10:00:00+00,a,2
          ,2024-03-01 10:00:00+00,a,9
    expect:
      rows:
        - {contributor_id: mostly_b, tasks: 3, main_job_id: b}
        - {contributor_id: even, tasks: 4, main_job_id: a}

  - name: crowdcast_rushed_work_is_judged_against_the_upper_quartile
    model: int_crowdcast__recent_work
    given:
      - input: ref('crowdcast__jobs')
        rows: [{job_id: a, status: running, last_task_at: "2024-03-10 10:00:00+00"}]
      - input: ref('crowdcast__tasks')
        format: csv
        rows: |
          job_id,contributor_id,submitted_at,time_on_task_ms
          a,rushed,2024-03-10 10:00:00+00,1000
          a,rushed,2024-03-10 09:00:00+00,1000
          a,rushed,2024-03-08 09:00:00+00,1000
          a,careful,2024-03-10 08:00:00+00,60000
          a,careful,2024-03-09 08:00:00+00,60000
          a,gone,2024-03-01 08:00:00+00,60000
    expect:
      rows:
        - {tasks_last_week: 5, tasks_last_day: 3, top_contributor_id: rushed, too_fast_ms: 6000, too_fast_last_day: 2}
