models:
  - name: int_crowdcast__task_sequence
    description: One row per task, numbered within its job, with the count done by that instant.
  - name: int_crowdcast__reviews
    description: >-
      One row per job whose rejected work must be redone and moment at which reviews became known.
      Undated reviews share a row with no moment.
  - name: int_crowdcast__finishes
    description: One row per finished job, with when it finished and when that became known.

unit_tests:
  - name: crowdcast_late_work_does_not_move_a_finish
    model: int_crowdcast__finishes
    given:
      - input: ref('crowdcast__jobs')
        format: csv
        rows: |
          job_id,status,target_tasks,closed_at
          met,finished,1,
          closed,finished,9,2024-03-01 11:00:00+00
          open,running,9,
          redone,running,2,
      - input: ref('int_crowdcast__reviews')
        format: csv
        rows: |
          job_id,known_at,n_rejected
          redone,2024-03-01 10:30:00+00,1
          redone,2024-03-01 15:00:00+00,1
      - input: ref('int_crowdcast__task_sequence')
        format: csv
        rows: |
          job_id,task_number,submitted_at
          met,1,2024-03-01 10:00:00+00
          met,2,2024-03-01 12:00:00+00
          closed,1,2024-03-01 10:00:00+00
          closed,2,2024-03-01 12:00:00+00
          open,1,2024-03-01 10:00:00+00
          redone,1,2024-03-01 10:00:00+00
          redone,2,2024-03-01 11:00:00+00
          redone,3,2024-03-01 12:00:00+00
    expect:
      format: csv
      rows: |
        job_id,n_tasks,finished_at,known_at
        met,1,2024-03-01 10:00:00+00,2024-03-01 10:00:00+00
        closed,1,2024-03-01 10:00:00+00,2024-03-01 11:00:00+00
        redone,3,2024-03-01 12:00:00+00,2024-03-01 12:00:00+00
