models:
  - name: int_crowdcast__job_rows
    description: One row per row of the jobs input, without placeholders, and why it is not used.
  - name: int_crowdcast__calendar_rows
    description: One row per row of the calendar input, with its defaults, and why it is not used.
  - name: int_crowdcast__exported_jobs
    description: One row per job whose platform export gives its title, type or size.
  - name: int_crowdcast__rejections
    description: One row per row of the task log that is not used, with the first reason that applies.
  - name: int_crowdcast__thesis_rejections
    description: The same, with the rows that the thesis's filters and fences remove as well.
  - name: int_crowdcast__duration_norms
    description: >-
      One row per job and hour with work: the longest plausible duration, and the mean that
      replaces an implausible one. Both use only that hour and earlier ones.

unit_tests:
  - name: crowdcast_rejects_each_row_for_its_first_reason
    model: int_crowdcast__rejections
    overrides:
      vars: {crowdcast_as_of: "2024-06-01", crowdcast_stray_days: 180, crowdcast_earliest_year: 2000}
    given:
      - input: ref('int_crowdcast__job_rows')
        rows:
          - {job_id: late, created_at: "2024-03-02 00:00:00+00"}
      - input: ref('stg_crowdcast__tasks')
        format: csv
        rows: |
          row_id,job_id,task_id,submitted_at
          1,a,1,2024-03-01 11:00:00+00
          2,a,1,2024-03-01 10:00:00+00
          3,b,1,2024-03-01 10:00:00+00
          4,a,,2024-03-01 10:00:00+00
          5,a,,2024-03-01 10:00:00+00
          6,a,2,1970-01-01 00:00:00+00
          7,a,2,2024-03-01 12:00:00+00
          8,a,3,
          9,,4,2024-03-01 10:00:00+00
          10,a,5,2004-03-01 10:00:00+00
          11,a,6,2999-01-01 00:00:00+00
          12,a,7,2024-06-03 00:00:00+00
          13,late,1,2024-03-01 10:00:00+00
    expect:
      format: csv
      rows: |
        row_id,reason
        1,duplicate
        6,impossible_time
        8,missing_time
        9,missing_job_id
        10,stray_time
        11,future_time
        12,after_as_of
        13,before_job_created
