name: crowdcast
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: crowdcast

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

on-run-start: "{{ crowdcast.begin_run() }}"
on-run-end: "{{ crowdcast.finish_run(results) }}"

models:
  crowdcast:
    +schema: crowdcast_internal
    +materialized: table
    staging:
      +materialized: view
    core:
      <<: &public
        +schema: crowdcast
        +persist_docs:  # not in the command's scratch file: the results get their comments anyway
          relation: &comments "{{ (target.type == 'duckdb' and not env_var('CROWDCAST_WORK_FILE', '')) | as_bool }}"
          columns: *comments
      cleaning: &internal
        +schema: crowdcast_internal
        +persist_docs: {relation: false, columns: false}
      labels: *internal
    marts: *public

# They test crowdcast's own SQL, with its usual cleaning, and would only slow another project down.
unit_tests:
  crowdcast:
    +enabled: "{{ (target.profile_name == 'crowdcast' and var('crowdcast_preset', '') != 'thesis') | as_bool }}"

# docs/settings.md explains each var; crowdcast/settings.py says what it may hold.
vars:
  # The inputs have no default, as giving one is what switches its models on. Each is a file,
  # folder or glob, a list of those, or the name of a relation: crowdcast_tasks, crowdcast_jobs,
  # crowdcast_calendar, crowdcast_plans, crowdcast_labels, crowdcast_gold, crowdcast_events,
  # crowdcast_challenges and crowdcast_participations.
  crowdcast_columns: {}  # our column name: yours
  crowdcast_timezone: UTC  # the team's: for days, shifts, and times that carry no zone
  crowdcast_date_order:  # dmy, mdy or ymd, for files whose dates do not show it
  crowdcast_decimal_mark:  # point or comma, for files whose numbers do not show it
  crowdcast_max_unreadable_percent: 5  # of a file's rows; more stops the build

  # Where results are published when crowdcast is the root project.
  crowdcast_db: crowdcast.duckdb
  crowdcast_memory_gb: 0  # DuckDB's limit, unless the profile has one; 0 follows the machine's memory

  crowdcast_parquet:  # a folder to publish the marts to as well
  crowdcast_as_of:  # a time or `now`; by default, the last usable task
  crowdcast_preset:  # `thesis`: the paper's own filters and test design

  # Cleaning.
  crowdcast_earliest_year: 2000  # an earlier time is a placeholder such as 1970
  crowdcast_stray_days: 180  # a few tasks this far from the rest of their job are misdated
  crowdcast_max_span_years: 15  # a job's tasks from longer before its latest are set aside
  crowdcast_inactive_days: 14  # a job silent for this long is no longer running
  crowdcast_thesis_min_speed: 5  # tokens a minute; for the thesis preset only
  crowdcast_thesis_max_speed: 224

  # Working days. Days off also come from the input crowdcast_calendar.
  crowdcast_holidays:  # a country or region, such as US or DE-BY
  crowdcast_workweek:  # such as [mon, tue, wed, thu, fri]; by default it is learnt from the log

  # Forecasts.
  crowdcast_models: [persistence, seasonal_naive, holt_winters, sarima, sarimax, auto]
  crowdcast_metrics: [hours, tasks]
  crowdcast_horizon: 24  # hours ahead
  crowdcast_level: 80  # interval coverage in percent
  crowdcast_history_hours: 2016  # a model sees at most these twelve weeks
  crowdcast_sarima_order: [6, 1, 2]
  crowdcast_sarima_seasonal_order: [2, 1, 0]
  crowdcast_sarimax_regressors: [contributors]  # also: tokens, tasks; each from 24 hours earlier

  # Pay and alerts.
  crowdcast_currency:  # of the jobs that name none
  crowdcast_fee_percent: 0  # the platform's, on top of pay, for the jobs that name none
  crowdcast_hourly_basis: time_on_task  # or paid_hours: which hours an hourly rate pays for
  crowdcast_break_minutes: 30  # a longer gap between two tasks is no paid time
  crowdcast_fair_wage:  # an hour, in the currency of the rewards; by default a job's hourly_rate
  crowdcast_alert_test: warn  # what the test tagged `alerts` does: warn, error or none
  crowdcast_alert_stalled_hours: 6  # the fewest working hours of silence that can count as a stall
  crowdcast_alert_deadline_percent: 50  # a lower chance of meeting the deadline is a risk
  crowdcast_alert_dependence_percent: 60  # of the last week's tasks beyond an even share
  crowdcast_alert_fast_percent: 10  # of the last day's tasks, done implausibly fast

  # Quality.
  crowdcast_quality: true  # false skips the models of labels
  crowdcast_max_job_labels: 20000000  # a job with more is set aside, as it would not fit in memory
  crowdcast_label_kinds: {}  # job id: kind, where the labels do not show it
  crowdcast_label_confidence: 85  # in percent; an item below it needs more labels
  crowdcast_replacement_percent: 0  # a threshold of agreement; 0 leaves it to the verdict
  crowdcast_replacement_min_rounds: 20  # r_min
  crowdcast_replacement_half_life: 30  # rounds

  # Contests.
  crowdcast_contest_models:  # for the backtests: auto, paper, static
  crowdcast_contest_cutoffs:  # the days to backtest; by default one in each of the latest ten weeks
  crowdcast_contest_days: 90  # the paper's T: how far back recent counts look
  crowdcast_similarity_percent: 80  # challenges at least this alike are similar

  # Inside another project, `true` offers the slow analyses that selectors.yml offers here.
  crowdcast_explore: false

  # Backtests.
  crowdcast_completion_progress: [0.25, 0.5, 0.75]  # where finish times are backtested; 0 is launch
  crowdcast_completion_jobs: 1000  # the latest finished jobs
  crowdcast_backtest_windows: 7  # the latest cutoffs of each job
  crowdcast_backtest_jobs: 200  # the most recently active jobs
  crowdcast_backtest_step: 24  # hours between cutoffs
