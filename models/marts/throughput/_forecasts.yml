models:
  - name: crowdcast__job_forecasts
    description: One row per running job, metric, model and hour ahead.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, metric, model, horizon]}
      - &sane_forecasts
        crowdcast.crowdcast_always:
          arguments:
            conditions:
              - forecast between 0 and 1e300
              - typical between lower_bound and upper_bound
              - lower_bound >= 0
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - &metric {name: metric, description: "tasks (a count) or hours (summed time on task)."}
      - &model {name: model, description: The model that was asked for.}
      - &fitted_model {name: fitted_model, description: "The model that was used, after any fallback."}
      - &status {name: status, description: "ok, or why the model fell back."}
      - &cutoff_at {name: cutoff_at, description: The start of the first forecast hour.}
      - &forecast_at {name: forecast_at, description: The start of the hour that is forecast.}
      - &horizon {name: horizon, description: "Hours ahead; 1 is the hour that starts at the cutoff."}
      - &forecast {name: forecast, description: The mean. Add this one up.}
      - &typical {name: typical, description: The best single guess for the hour under RMSLE.}
      - &lower_bound {name: lower_bound, description: The low end of the hour's interval.}
      - &upper_bound {name: upper_bound, description: The high end of the hour's interval.}

  - name: crowdcast__forecasts
    description: One row per running job and hour ahead, with the work still to come by auto. Safe to sum.
    columns:
      - *job_id
      - *cutoff_at
      - *forecast_at
      - *horizon
      - {name: tasks, description: The tasks expected in that hour.}
      - {name: hours, description: The hours of work expected in that hour. Null without durations.}

  - name: crowdcast__daily_forecasts
    description: One row per open job and local day, for 14 days from today, with the work still to come.
    columns:
      - *job_id
      - {name: starts_on, description: "The day, in the build's zone."}
      - &period_tasks {name: tasks, description: The tasks expected. Safe to sum.}
      - &period_lower {name: tasks_lower, description: The low end of this total's interval.}
      - &period_upper {name: tasks_upper, description: The high end of this total's interval.}
      - &period_hours {name: hours, description: The hours of work expected. Null without durations.}
      - {name: is_working_day, description: "Whether a quarter or more of a usual day's working time is left in it."}

  - name: crowdcast__weekly_forecasts
    description: One row per open job and week, for 8 weeks from this one, with the work still to come.
    columns:
      - *job_id
      - {name: starts_on, description: "The week's Monday, in the build's zone."}
      - *period_tasks
      - *period_lower
      - *period_upper
      - *period_hours

  - name: crowdcast__job_outlook
    description: One row per running job and metric, with auto's total of the work still to come in the horizon.
    columns:
      - *job_id
      - *metric
      - *cutoff_at
      - &whole_horizon {name: horizon, description: How many hours the total covers.}
      - &total {name: forecast, description: The expected total.}
      - &total_lower {name: lower_bound, description: The low end of the total's interval.}
      - &total_upper {name: upper_bound, description: The high end of the total's interval.}
      - {name: percentiles, description: "The total's 1st to 99th percentiles, as a list."}

  - name: crowdcast__platform_outlook
    description: One row per metric, with the total of all running jobs over the horizon.
    columns:
      - *metric
      - *cutoff_at
      - *whole_horizon
      - {name: n_jobs, description: Running jobs that have this metric.}
      - *total
      - *total_lower
      - *total_upper

  - name: crowdcast__forecast_history
    description: >-
      One row per forecast ever issued. Rows are only added, and the first for a job, metric,
      model, cutoff and horizon stays.
    columns:
      - *job_id
      - *metric
      - *model
      - *cutoff_at
      - *horizon
      - *forecast_at
      - *forecast
      - *typical
      - *lower_bound
      - *upper_bound
      - {name: interval_level, description: The interval's coverage in percent.}
      - *fitted_model
      - *status
      - {name: issued_at, description: When the build that issued it started.}
      - {name: version, description: The version of crowdcast that issued it.}

  - name: crowdcast__job_backtests
    description: One row per job, metric, model, past cutoff and hour ahead. Each cutoff is fitted anew.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, metric, model, cutoff_at, horizon]}
      - *sane_forecasts
    columns:
      - *job_id
      - *metric
      - *model
      - *fitted_model
      - *status
      - *cutoff_at
      - *forecast_at
      - *horizon
      - *forecast
      - *typical
      - *lower_bound
      - *upper_bound
      - {name: actual, description: What the hour came to.}
      - {name: last_actual, description: What the hour before the cutoff came to.}

  - name: crowdcast__model_fits
    description: One row per running job, metric and model, with its fitted parameters.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, metric, model]}
    columns: &fit_columns
      - *job_id
      - *metric
      - *model
      - *cutoff_at
      - *fitted_model
      - *status
      - {name: training_hours, description: How many hours the model saw.}
      - {name: sse, description: The sum of squared one-step errors.}
      - &fitted_mae {name: fitted_mae, description: The mean absolute one-step error on the training hours.}
      - {name: loglik, description: "The Gaussian log-likelihood; for SARIMA, of the differenced series."}
      - &aic {name: aic, description: Akaike's criterion. Compare only within one model and differencing.}
      - &bic {name: bic, description: Schwarz's criterion. Compare only within one model and differencing.}
      - {name: parameters, description: A map from each parameter's name to its value.}

  - name: crowdcast__backtest_fits
    description: One row per job, metric, model and past cutoff, with its fitted parameters.
    columns: *fit_columns

  - name: crowdcast__forecast_accuracy
    description: One row per metric and model, with its backtest errors averaged over jobs.
    columns:
      - *metric
      - *model
      - &n_jobs {name: n_jobs, description: Jobs scored.}
      - &n_windows {name: n_windows, description: Cutoffs scored.}
      - &mae {name: mae, description: The mean absolute error of `typical`.}
      - &rmsle {name: rmsle, description: The root mean squared error of ln(1 + typical).}
      - &bias {name: bias, description: The sum of `forecast` over the sum of actuals; 1 is unbiased.}
      - &coverage {name: coverage, description: The share of hours inside their interval.}
      - &mae_vs_persistence {name: mae_vs_persistence, description: MAE over that of repeating the last hour.}
      - &mae_vs_zero {name: mae_vs_zero, description: MAE over that of always forecasting zero.}
      - &rmsle_vs_persistence {name: rmsle_vs_persistence, description: RMSLE over that of repeating the last hour.}
      - &rmsle_vs_zero {name: rmsle_vs_zero, description: RMSLE over that of always forecasting zero.}
      - &fitted_share {name: fitted_share, description: The share of cutoffs with no fallback.}

  - name: crowdcast__forecast_accuracy_by_job
    description: One row per metric, model and job, with its backtest errors.
    columns: &by_job [
      *metric, *model, *job_id, *n_jobs, *n_windows, *mae, *rmsle, *bias, *coverage,
      *mae_vs_persistence, *mae_vs_zero, *rmsle_vs_persistence, *rmsle_vs_zero, *fitted_share,
    ]

  - name: crowdcast__forecast_history_accuracy
    description: One row per metric, model and job, scoring the issued forecasts whose hour has passed.
    columns: *by_job

  - name: crowdcast__forecast_accuracy_by_horizon
    description: One row per metric, model and hour ahead, with its backtest errors.
    columns: [
      *metric, *model, *horizon, *n_jobs, *n_windows, *mae, *rmsle, *bias, *coverage,
      *mae_vs_persistence, *mae_vs_zero, *rmsle_vs_persistence, *rmsle_vs_zero, *fitted_share,
    ]

  - name: crowdcast__thesis_results
    description: >-
      The thesis's tables 4.6 (horizon 1) and 4.7 (horizon 24): one row per metric, split, horizon
      and model, averaged over folds. Built under the thesis preset.
    columns:
      - *metric
      - {name: split, description: "validation (up to three folds a job) or test (its last 24 hours)."}
      - {name: horizon, description: "How many hours after each cutoff are scored: 1 or 24."}
      - *model
      - *n_jobs
      - {name: n_folds, description: Folds with at least 50 training hours.}
      - {name: n_fitted, description: "Folds with no fallback; only they count in aic, bic and fitted_mae."}
      - *aic
      - *bic
      - *fitted_mae
      - *mae
      - *rmsle
