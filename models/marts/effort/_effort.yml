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
    description: One row per job, with what it costs and what it pays.
    columns:
      - *job_id
      - *status
      - {name: pay_basis, description: "per_task where a reward is known, else per_hour, else unknown."}
      - {name: tasks_left, description: Tasks to go until the target.}
      - {name: hours_left, description: The hours of work that those tasks and their rework should take.}
      - {name: seconds_per_task, description: "Expected for the tasks left; for a finished job, its mean."}
      - {name: reward_per_task, description: "The job's reward, or else the mean of its last day of work."}
      - {name: cost_so_far, description: "The sum of its amounts in spend: with fees, and without bonuses."}
      - {name: cost_to_finish, description: "What the tasks left will cost, with rework and fees."}
      - {name: cost_to_finish_p10, description: The low end of that; it differs only with rework or pay by the hour.}
      - {name: cost_to_finish_p90, description: The high end of that.}
      - {name: hourly_wage, description: What contributors have really earned for an hour of time on task.}
      - {name: median_hourly_wage, description: The same for the median contributor.}
      - {name: expected_hourly_wage, description: What the current reward comes to for the tasks left.}
      - {name: fair_wage, description: "The var crowdcast_fair_wage, or else the job's hourly_rate."}
      - {name: fair_reward, description: The reward a task that would pay the fair wage.}
      - &currency {name: currency, description: "The currency of every amount in the row; null if none is stated."}
      - {name: expected_rework, description: "Tasks to do beyond those left, because some will be rejected."}
      - {name: cost_per_task, description: "What one more task should cost, with fees."}
      - name: hours_basis
        description: "time_on_task or paid_hours, from the job's own log; or borrowed, where its hours are an estimate from other jobs."
      - {name: budget, description: What the job may cost.}
      - {name: over_budget_probability, description: "The chance that the whole job costs more, from 0 to 1; null if it is likely to close unfinished first."}

  - name: crowdcast__spend
    description: One row per local day, job and contributor with work. Add amounts up by currency.
    columns:
      - {name: work_date, description: "The day, in the build's zone."}
      - *job_id
      - &contributor_id {name: contributor_id, description: "Who did the work; null where the log does not say."}
      - {name: tasks, description: "Tasks submitted, rejected ones included."}
      - {name: hours, description: "Hours by hours_basis; null where the log shows none."}
      - {name: pay, description: "What the contributor earned; null without a reward or an hourly rate."}
      - {name: fee, description: The platform's fee on that.}
      - {name: amount, description: Pay and fee together.}
      - *currency
      - {name: hours_basis, description: time_on_task or paid_hours.}

  - name: crowdcast__contributor_acceptance
    description: One row per job and contributor with a reviewed task.
    columns:
      - *job_id
      - *contributor_id
      - {name: n_tasks, description: Tasks submitted.}
      - {name: n_accepted, description: Tasks accepted in review.}
      - {name: n_rejected, description: Tasks rejected in review.}
      - {name: acceptance_rate, description: The share of reviewed tasks that were accepted.}
