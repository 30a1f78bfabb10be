models:
  - name: core_crowdcast__export_names
    description: One row per job or contributor as a platform's export names it, with its name in the results.
  - name: core_crowdcast__task_rows
    description: One row per row of the task log, with its final ids, and its own share of a page's time and pay.
  - name: core_crowdcast__job_rows
    description: One row per row of the jobs input, without placeholders, and why it is not used.
  - name: core_crowdcast__calendar_rows
    description: One row per row of the calendar input, with its defaults, and why it is not used.
  - name: core_crowdcast__exported_jobs
    description: One row per job whose platform export gives its title, type or size.
  - name: core_crowdcast__rejections
    description: One row per row of the task log that is not used, with the first reason that applies.
  - name: core_crowdcast__thesis_rejections
    description: The same, with the rows that the thesis's filters and fences remove as well.
  - name: core_crowdcast__duration_norms
    description: >-
      One row per job and hour with work: the longest plausible duration, and the mean that
      replaces an implausible one. Both use only that hour and earlier ones.
  - name: core_crowdcast__contributor_job_hours
    description: One row per job, hour and contributor with work, with its totals.
  - name: core_crowdcast__active_hours
    description: One row per job and hour with work, with its totals.
  - name: core_crowdcast__challenges
    description: One row per row of the challenges input, and why it is not used.
  - name: core_crowdcast__participation_rows
    description: One row per row of the participations input, with its times settled, and why it is not used.
  - name: core_crowdcast__registrations
    description: One row per contributor in a challenge, with their share of its win.
  - name: core_crowdcast__contest_days
    description: One row per cutoff, saying whether it is the live one, a backtest's, or for training.

unit_tests:
  - name: crowdcast_rejects_each_row_for_its_first_reason
    model: core_crowdcast__rejections
    overrides:
      vars: {crowdcast_as_of: "2024-06-01", crowdcast_stray_days: 180, crowdcast_earliest_year: 2000}
    given:
      - input: ref('core_crowdcast__job_rows')
        rows:
          - {job_id: late, created_at: "2024-03-02 00:00:00+00"}
      - input: ref('core_crowdcast__task_rows')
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

  - name: crowdcast_rejects_overlaps_old_work_and_a_lone_row_ahead
    description: >-
      Rows without ids are duplicates only across files. Work from over 15 years before the rest
      goes, and so does a row a month after a log that never paused.
    model: core_crowdcast__rejections
    overrides:
      vars: {crowdcast_as_of: null, crowdcast_stray_days: 180, crowdcast_max_span_years: 15, crowdcast_earliest_year: 2000}
    given:
      - input: ref('core_crowdcast__job_rows')
        rows: []
      - input: ref('core_crowdcast__task_rows')
        format: csv
        rows: |
          row_id,source_name,job_id,contributor_id,submitted_at
          1,one,a,c,2024-03-01 10:00:00+00
          2,one,a,c,2024-03-01 10:00:00+00
          3,two,a,c,2024-03-01 10:00:00+00
          4,two,a,c,2024-03-01 10:00:00+00
          5,two,a,c,2024-03-01 10:00:00+00
          6,two,a,c,2001-03-01 10:00:00+00
          7,two,a,c,2001-03-01 11:00:00+00
          8,two,a,c,2001-03-01 12:00:00+00
          9,two,a,c,2001-03-01 13:00:00+00
          10,two,a,d,2024-03-01 11:00:00+00
          11,two,a,d,2024-03-01 12:00:00+00
          12,two,a,d,2024-03-01 13:00:00+00
          13,two,a,d,2024-03-01 14:00:00+00
          14,two,a,d,2024-03-01 15:00:00+00
          15,two,a,d,2024-03-01 16:00:00+00
          16,two,a,d,2024-03-01 17:00:00+00
          17,two,a,d,2024-03-01 18:00:00+00
          18,two,a,d,2024-03-01 19:00:00+00
          19,two,a,d,2024-03-01 20:00:00+00
          20,two,a,d,2024-03-01 21:00:00+00
          21,two,a,d,2024-03-01 22:00:00+00
          22,two,b,d,2024-04-01 10:00:00+00
    expect:
      format: csv
      rows: |
        row_id,reason
        1,duplicate
        2,duplicate
        6,job_too_long
        7,job_too_long
        8,job_too_long
        9,job_too_long
        22,stray_time

  - name: crowdcast_a_page_shares_its_time_and_pay
    model: core_crowdcast__task_rows
    given:
      - input: ref('core_crowdcast__export_names')
        rows:
          - {is_job: true, platform: toloka, given_name: "2:pool", settled_name: pool}
      - input: ref('stg_crowdcast__tasks')
        format: csv
        rows: |
          row_id,source_name,platform,job_id,exported_job,page_id,task_id,started_at,submitted_at,time_on_task_ms,reward
          1,f,toloka,,2:pool,p,1,2024-03-01 10:00:00+00,2024-03-01 10:01:00+00,,0.5
          2,f,toloka,,2:pool,p,2,2024-03-01 10:00:00+00,2024-03-01 10:01:00+00,,0.5
          3,f,toloka,,2:pool,p,2,2024-03-01 10:00:00+00,2024-03-01 10:01:00+00,,0.5
          4,g,,own,,,1,2024-03-01 10:00:00+00,2024-03-01 10:01:00+00,7,0.5
    expect:
      format: csv
      rows: |
        row_id,job_id,time_on_task_ms,reward
        1,pool,30000,0.25
        2,pool,30000,0.25
        3,pool,30000,0.25
        4,own,7,0.5

  - name: crowdcast_a_long_duration_cannot_move_an_earlier_hours_fence
    model: core_crowdcast__duration_norms
    given:
      - input: ref('core_crowdcast__rejections')
        rows: []
      - input: ref('core_crowdcast__task_rows')
        format: csv
        rows: |
          row_id,job_id,submitted_at,time_on_task_ms
          1,a,2024-03-01 10:00:00+00,1000
          2,a,2024-03-01 10:30:00+00,3000
          3,a,2024-03-01 11:00:00+00,2000
          4,a,2024-03-01 11:10:00+00,6000
          5,a,2024-03-01 11:20:00+00,50000000
    expect:
      format: csv
      rows: |
        hour_at,mean_plausible_ms
        2024-03-01 10:00:00+00,2000
        2024-03-01 11:00:00+00,3000

  - name: crowdcast_an_export_has_a_target_only_where_it_shows_work_left
    model: core_crowdcast__exported_jobs
    given:
      - input: ref('core_crowdcast__task_rows')
        format: csv
        rows: |
          job_id,item_id,task_id,skipped,item_target,untouched_items
          three_each,1,1,false,3,
          three_each,2,2,false,3,
          one_each,1,1,false,1,
          five_untouched,1,1,false,,5
          five_untouched,1,2,false,,5
    expect:
      rows:
        - {job_id: three_each, target_tasks: 6}
        - {job_id: one_each, target_tasks: null}
        - {job_id: five_untouched, target_tasks: 12}
