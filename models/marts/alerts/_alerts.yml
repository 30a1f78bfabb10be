models:
  - name: crowdcast__job_alerts
    description: One row per running or planned job and thing that needs attention.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, alert]}
    columns:
      - {name: job_id, description: "The job's id, as text."}
      - name: alert
        description: >-
          stalled, slower_than_forecast, deadline_at_risk, closes_unfinished, past_target,
          dependent_on_one_contributor, implausibly_fast, pay_below_wage, over_budget,
          mixed_currencies, dependency_refused or model_failed.
      - {name: message, description: The finding and the action together.}
      - {name: finding, description: What is wrong.}
      - {name: action, description: What to do about it.}
