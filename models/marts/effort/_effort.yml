models:
  - name: crowdcast__job_effort
    description: One row per job and model, with the hours of work estimated before it began.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, model]}
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - {name: model, description: "thesis: tokens / (a + b * entities) / 60."}
      - &status {name: status, description: "The job's status, as in jobs."}
      - {name: size_tasks, description: "The job's target or, if it ended without one, its count of tasks."}
      - {name: size_tokens, description: The job's size in tokens.}
      - {name: effort_hours, description: Hours of work done so far.}
      - {name: estimated_hours, description: "Hours for the whole job, from tasks done before it began."}
      - {name: n_earlier_jobs, description: How many earlier jobs the estimate rests on.}
      - {name: speed_a, description: "The thesis's a, in tokens a minute; 65 with no earlier jobs."}
      - {name: speed_b, description: "The thesis's b, in tokens a minute per entity; 0.85 with no earlier jobs."}
