models:
  - name: crowdcast__job_effort
    description: One row per job and model, with the hours of work estimated before it began.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, model]}
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - {name: model, description: "auto, or thesis: tokens / (a + b * entities) / 60."}
      - &status {name: status, description: "The job's status, as in jobs."}
      - {name: basis, description: "What the estimate rests on, or why there is none."}
      - {name: n_earlier_jobs, description: How many earlier jobs the estimate rests on.}
      - {name: size_tasks, description: "The job's target or, if it ended without one, its count of tasks."}
      - {name: size_tokens, description: The job's size in tokens.}
      - {name: effort_hours, description: Hours of work done so far.}
      - {name: estimated_hours, description: "Hours for the whole job, from tasks done before it began."}
      - {name: estimated_p10, description: The low end of that estimate's 80% interval.}
      - {name: estimated_p90, description: The high end of that estimate's 80% interval.}
      - {name: refined_hours, description: "Hours for the whole job, given its own tasks so far as well."}
      - {name: refined_p10, description: The low end of the refined 80% interval.}
      - {name: refined_p90, description: The high end of the refined 80% interval.}
      - {name: speed_a, description: "The thesis's a, in tokens a minute; 65 with no earlier jobs."}
      - {name: speed_b, description: "The thesis's b, in tokens a minute per entity; 0.85 with no earlier jobs."}

  - name: crowdcast__job_costs
    description: One row per job, with what it costs and what it pays, in the currency of its rewards.
    columns:
      - *job_id
      - *status
      - {name: pay_basis, description: "per_task where a reward is known, else per_hour, else unknown."}
      - {name: tasks_left, description: Tasks to go until the target.}
      - {name: hours_left, description: The hours of work that those tasks should take.}
      - {name: seconds_per_task, description: "Expected for the tasks left; for a finished job, its mean."}
      - {name: reward_per_task, description: "The job's reward, or else the mean of its last day of work."}
      - {name: cost_so_far, description: "What the tasks done cost, without fees or bonuses."}
      - {name: cost_to_finish, description: What the tasks left will cost.}
      - {name: cost_to_finish_p10, description: The low end of that; it differs only for pay by the hour.}
      - {name: cost_to_finish_p90, description: The high end of that.}
      - {name: hourly_wage, description: What contributors have really earned for an hour of time on task.}
      - {name: median_hourly_wage, description: The same for the median contributor.}
      - {name: expected_hourly_wage, description: What the current reward comes to for the tasks left.}
      - {name: fair_wage, description: "The var crowdcast_fair_wage, or else the job's hourly_rate."}
      - {name: fair_reward, description: The reward a task that would pay the fair wage.}
