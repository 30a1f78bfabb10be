models:
  - name: crowdcast__tasks
    description: One row per usable task.
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - &task_id {name: task_id, description: "The task's id, where the log has one."}
      - &item_id {name: item_id, description: The item that was worked on.}
      - &contributor_id {name: contributor_id, description: Who did the task.}
      - &submitted_at {name: submitted_at, description: When the task was submitted.}
      - &hour_at {name: hour_at, description: The start of the UTC hour.}
      - &time_on_task_ms {name: time_on_task_ms, description: "The duration as given, in milliseconds."}
      - name: duration_flag
        description: "Why the duration is not used: missing, not_positive or too_long. Otherwise null."
      - name: work_ms
        description: The duration that counts as work. A flagged one is replaced by the job's mean so far.
      - {name: n_tokens, description: "Tokens as given, or counted in the text."}
      - {name: tokens_per_minute, description: "The speed, where the duration is not flagged."}
      - {name: text_content, description: The text that was worked on.}
      - {name: label, description: The contributor's answer.}
      - {name: gold_label, description: "The known right answer, on a test question."}
      - {name: reward, description: What the task paid.}
      - {name: platform, description: "Whose export the row came from, if it was recognised as one."}
      - &unread_values
        name: unread_values
        description: Optional values that could not be read, and so were left empty.
      - {name: review_status, description: "accepted or rejected, where a review is known."}
      - {name: reviewed_at, description: When it was reviewed.}
      - {name: currency, description: "The reward's currency, where the row shows it."}

  - name: crowdcast__rejected_tasks
    description: One row per row of the task log that is not used.
    columns:
      - &reason {name: reason, description: Why the row is not used.}
      - &detail {name: detail, description: "What could not be read, if that is the reason."}
      - &source_name {name: source_name, description: The file or relation that the row came from.}
      - *job_id
      - *task_id
      - *item_id
      - *contributor_id
      - *submitted_at
      - *time_on_task_ms

  - name: crowdcast__rejected_jobs
    description: One row per row of the jobs input that is not used.
    columns:
      - *reason
      - *detail
      - *source_name
      - *job_id
      - &title {name: title, description: The job's title.}

  - name: crowdcast__jobs
    description: One row per job that either input names.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id]}
    columns:
      - *job_id
      - name: status
        description: planned (no tasks yet), running, finished (target met, or closed) or inactive (long silent, and not due).
      - *title
      - {name: description, description: The job's description.}
      - {name: job_type, description: The kind of work. Jobs of one type inform each other's estimates.}
      - {name: language, description: The language of the work.}
      - {name: n_entities, description: How many kinds of entity there are to tag.}
      - {name: created_at, description: When the job was created.}
      - {name: deadline_at, description: When the job is due.}
      - {name: closed_at, description: When the job was closed.}
      - {name: target_tasks, description: "How many tasks the job needs: as given, or items times labels an item."}
      - {name: target_tokens, description: How many tokens the job holds.}
      - {name: hourly_rate, description: What an hour of work pays.}
      - {name: reward, description: What a task pays.}
      - {name: readability, description: The reading ease of the job's texts.}
      - {name: first_task_at, description: When the first task was submitted.}
      - {name: last_task_at, description: When the latest task was submitted.}
      - {name: n_tasks, description: Tasks done.}
      - {name: n_tokens, description: Tokens in the tasks done.}
      - {name: n_contributors, description: People who have done a task.}
      - {name: effort_hours, description: Hours of work done.}
      - {name: tokens_per_minute, description: Tokens over minutes of work.}
      - *unread_values
      - {name: n_counted, description: "Tasks that count toward the target: not those rejected in review, unless the target is the platform's own."}
      - {name: n_accepted, description: Tasks accepted in review.}
      - {name: n_rejected, description: Tasks rejected in review.}
      - {name: acceptance_rate, description: The share of reviewed tasks that were accepted.}
      - {name: priority, description: The lowest number is staffed first.}
      - {name: depends_on, description: The job that this one cannot overtake.}
      - {name: budget, description: "What the job may cost, with fees."}
      - {name: currency, description: "The currency that the jobs input states; job_costs has the one in force."}
      - {name: fee_percent, description: "The platform's fee on top of pay, as stated."}
      - {name: hourly_basis, description: "Which hours the hourly rate pays for, as stated."}

  - name: crowdcast__job_hourly
    description: >-
      One row per job and hour, from its first task to its last or, while it runs, to the as-of
      time. Silent hours are zeros.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, hour_at]}
    columns:
      - *job_id
      - *hour_at
      - {name: job_hour, description: Hours since the hour of the job's first task.}
      - {name: is_complete, description: "False for a running job's last hour, which no model trains on."}
      - {name: hours, description: Hours of work submitted. Null until the job's first usable duration.}
      - {name: tasks, description: Tasks submitted.}
      - {name: tokens, description: Tokens in those tasks. Null until the job's first token count.}
      - {name: contributors, description: People who submitted a task.}
      - {name: new_contributors, description: People who did their first task of this job.}
      - {name: cumulative_hours, description: Hours of work up to and including this hour.}
      - {name: cumulative_tasks, description: Tasks up to and including this hour.}
      - {name: cumulative_tokens, description: Tokens up to and including this hour.}
      - {name: cumulative_contributors, description: Different people up to and including this hour.}
      - {name: hours_per_task, description: The mean duration up to and including this hour.}
      - {name: target_tasks, description: "The target; one in tokens is converted at the mean so far."}

unit_tests:
  - name: crowdcast_running_job_is_zero_filled_to_the_as_of_hour
    model: crowdcast__job_hourly
    given:
      - input: ref('crowdcast__build_info')
        rows:
          - {as_of: "2024-03-01 12:30:00+00"}
      - input: ref('crowdcast__jobs')
        format: csv
        rows: |
          job_id,status,n_tasks,first_task_at,last_task_at
          a,running,3,2024-03-01 09:59:00+00,2024-03-01 10:01:00+00
          b,finished,1,2024-03-01 09:10:00+00,2024-03-01 09:10:00+00
      - input: ref('core_crowdcast__active_hours')
        format: csv
        rows: |
          job_id,hour_at,tasks,work_ms,contributors,new_contributors
          a,2024-03-01 09:00:00+00,1,,1,1
          a,2024-03-01 10:00:00+00,2,1800000,2,1
          b,2024-03-01 09:00:00+00,1,3600000,1,1
    expect:
      format: csv
      rows: |
        job_id,job_hour,is_complete,tasks,hours,cumulative_contributors
        a,0,true,1,,1
        a,1,true,2,0.5,2
        a,2,true,0,0,2
        a,3,false,0,0,2
        b,0,true,1,1,1

  - name: crowdcast_a_jobs_status_follows_its_target_deadline_and_days_off
    model: crowdcast__jobs
    overrides:
      vars: {crowdcast_inactive_days: 14, crowdcast_timezone: UTC}
    given:
      - input: ref('crowdcast__build_info')
        rows: [{as_of: "2024-03-20 12:00:00+00"}]
      - input: ref('core_crowdcast__exported_jobs')
        rows: []
      - input: ref('crowdcast__days_off')
        rows: [{starts_on: "2024-03-04", ends_on: "2024-03-15", job_id: shut_down, share: 0}]
      - input: ref('core_crowdcast__job_rows')
        format: csv
        rows: |
          job_id,target_tasks,deadline_at
          met,100,
          well_past,100,
          due,100,2024-04-01 00:00:00+00
          next,100,
      - input: ref('core_crowdcast__active_hours')
        format: csv
        rows: |
          job_id,tasks,last_task_at
          met,110,2024-03-20 11:00:00+00
          well_past,130,2024-03-20 11:00:00+00
          due,1,2024-03-01 11:00:00+00
          silent,1,2024-03-01 11:00:00+00
          shut_down,1,2024-03-01 11:00:00+00
    expect:
      format: csv
      rows: |
        job_id,status
        met,finished
        well_past,running
        due,running
        next,planned
        silent,inactive
        shut_down,running
