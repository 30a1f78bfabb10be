models:
  - name: crowdcast__days_off
    description: One row per stretch of days off that the forecasts keep to, listed or public.
    columns:
      - &starts_on {name: starts_on, description: "The first day, in the build's zone."}
      - &ends_on {name: ends_on, description: "The last day, which is included."}
      - &contributor_id {name: contributor_id, description: "Who is off; null for everyone."}
      - &job_id {name: job_id, description: "The job that rests; null for all."}
      - &share {name: share, description: "The part of each day that is still worked, from 0 to 1."}
      - {name: note, description: "The calendar's note, or the holiday's name."}
      - {name: source, description: "calendar (the input) or holidays (the var crowdcast_holidays)."}

  - name: crowdcast__rejected_calendar
    description: One row per row of the calendar input that is not used.
    columns:
      - {name: reason, description: Why the row is not used.}
      - {name: detail, description: "What could not be read, if that is the reason."}
      - {name: source_name, description: The file or relation that the row came from.}
      - *starts_on
      - *ends_on
      - *contributor_id
      - *job_id
      - *share
