models:
  - name: crowdcast__build_info
    description: One row that says what this build was made from.
    columns:
      - {name: as_of, description: The moment that every table describes.}
      - {name: last_task_at, description: When the last usable task was submitted.}
      - {name: built_at, description: When the build started.}
      - {name: inputs, description: "The inputs as given, in JSON."}
      - {name: vars, description: "Every setting's value, in JSON."}
      - {name: version, description: The version of crowdcast.}

  - name: crowdcast__log_landmarks
    description: >-
      One row per build and row of its inputs by which a later build can tell whether it has the
      same work. Rows are only added.
    columns:
      - {name: built_at, description: When the build started.}
      - {name: input_name, description: "tasks, labels or challenges."}
      - {name: subject_id, description: The job or challenge.}
      - {name: occurred_at, description: When the task was submitted.}
      - {name: fingerprint, description: "A hash of the task's contributor, or of the label or challenge."}
      - {name: hour_tasks, description: "The job's tasks in that hour, unless it was its latest."}
