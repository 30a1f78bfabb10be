models:
  - name: crowdcast__contributor_capacity
    description: One row per running job of a team and person on it, with what the forecast assumes of them.
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - {name: contributor_id, description: "Who; null for all those who are forecast as one group."}
      - {name: tasks_per_hour, description: "Their pace on the job, by hours at work."}
      - {name: hours_per_week, description: "Their hours on the job in a usual week, allowing for the days that they tend to miss."}
      - {name: share, description: "The part of their time that the job gets, from 0 to 1."}
      - {name: tasks_per_week, description: The pace times the hours.}

  - name: crowdcast__scenario_completion
    description: One row per scenario and running or planned job. The scenario as_is repeats job_completion.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [scenario, job_id]}
    columns:
      - &scenario {name: scenario, description: "The scenario's name in the plans input, or as_is."}
      - *job_id
      - {name: finish_p10, description: There is a 10% chance of finishing by then.}
      - {name: finish_p50, description: There is an even chance of finishing by then.}
      - {name: finish_p90, description: There is a 90% chance of finishing by then.}
      - {name: deadline_probability, description: "The chance of finishing by the deadline, from 0 to 1."}
      - {name: cost_to_finish, description: "As in job_costs, with a changed target and the paid time of slower newcomers."}
      - {name: currency, description: The currency of that cost.}
      - &deadline_at {name: deadline_at, description: When the job is due.}
      - {name: days_later, description: "Calendar days from finish_p50 as is to this one; negative if it is sooner, and null if either is never."}

  - name: crowdcast__staffing_advice
    description: >-
      One row per suggested move or hire, for each deadline with under an 80% chance. The rows of one
      for_job_id are one piece of advice. Where no staffing helps, one row says so.
    columns:
      - {name: for_job_id, description: The job whose deadline is in danger.}
      - {name: action, description: "move, hire or move_deadline."}
      - {name: to_job_id, description: "The job that gets the people: that job, or one that it depends on."}
      - {name: from_job_id, description: "The job that a moved person leaves; null if they are free."}
      - {name: contributor_id, description: "Who moves, from now until the job is done."}
      - {name: people, description: "How many typical people to add; null for a move."}
      - {name: probability_before, description: The chance of meeting the deadline as things stand.}
      - {name: probability_after, description: The chance with all of this job's rows carried out.}
      - *deadline_at
      - {name: achievable_at, description: The moment that has an 80% chance as things stand.}
      - {name: message, description: "The advice, as a sentence."}

  - name: crowdcast__rejected_plans
    description: One row per row of the plans input that cannot be used. Its whole scenario is left out.
    columns:
      - {name: reason, description: Why the row cannot be used.}
      - {name: message, description: A sentence that names the row and its fault.}
      - {name: source_name, description: The file or relation that the row came from.}
      - {name: row_in_source, description: "The row's number, counted from the first below the header, without empty ones."}
      - *scenario
      - *job_id
      - {name: contributor_id, description: The person whom the row names.}
