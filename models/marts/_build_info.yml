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
