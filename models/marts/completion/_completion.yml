models:
  - name: crowdcast__job_completion
    description: One row per running or planned job, with when it will finish.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id]}
      - crowdcast.crowdcast_always:
          name: crowdcast_finish_times_are_ordered
          arguments:
            conditions:
              - basis in ('no_target', 'past_target') or finish_p90 is not null or closing_probability < 0.9
              - coalesce(cutoff_at <= finish_p10 and finish_p10 <= finish_p50 and finish_p50 <= finish_p90, true)
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - {name: status, description: running or planned.}
      - name: basis
        description: "What the dates rest on: pace, earlier_jobs, pace_and_earlier_jobs or size_alone. With no_target or past_target there are none."
      - {name: cutoff_at, description: "The as-of time or, if later, a planned job's created_at."}
      - {name: tasks_done, description: Tasks that count toward the target.}
      - {name: tasks_left, description: Tasks to go until the target.}
      - &progress {name: progress, description: "The share of the target that is done, from 0 to 1."}
      - &p10 {name: finish_p10, description: There is a 10% chance of finishing by then.}
      - &p50 {name: finish_p50, description: "There is an even chance of finishing by then. Like the other two, it is null if the job closes first."}
      - &p90 {name: finish_p90, description: There is a 90% chance of finishing by then.}
      - {name: deadline_at, description: When the job is due.}
      - {name: deadline_probability, description: "The chance of finishing by the deadline, from 0 to 1."}
      - name: daily_contributors
        description: People in its last day of work; for a planned job, in a usual day of its type.
      - name: extra_contributors
        description: How many more people would give an 80% chance if nobody were moved; see staffing_advice.
      - {name: closing_probability, description: "The chance of meeting the target before closed_at, where that is set."}
      - name: team_share
        description: "How far the forecast rests on each person's routine, from 0 (erratic work) to 1 (a steady team)."
      - {name: expected_rework, description: "Tasks to do beyond those left, because some will be rejected."}
      - {name: is_affected_by_others, description: "Whether other jobs bear on its dates: by sharing, taking or freeing people, or holding it back."}

  - name: crowdcast__completion_backtests
    description: One row per recently finished job, progress and model, with the finish predicted at that point.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, progress, model]}
    columns:
      - *job_id
      - *progress
      - &model {name: model, description: "auto, or linear_pace: the time so far scaled to the work left."}
      - {name: cutoff_at, description: When the task that reached this progress was submitted.}
      - *p10
      - *p50
      - *p90
      - {name: finished_at, description: When the job did finish.}

  - name: crowdcast__completion_accuracy
    description: One row per model and progress, scoring the completion backtests.
    columns:
      - *model
      - *progress
      - {name: n_jobs, description: Jobs scored.}
      - {name: median_factor_off, description: "The median factor, either way, by which the time left was wrong."}
      - {name: bias, description: Predicted over true time left as a geometric mean; 1 is unbiased.}
      - {name: coverage, description: The share of finishes between P10 and P90.}
