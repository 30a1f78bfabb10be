models:
  - name: crowdcast__busiest_times
    description: One row per job, weekday and hour with work, in the zone crowdcast_timezone.
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - {name: weekday_number, description: 1 is Monday and 7 is Sunday.}
      - {name: weekday_name, description: The weekday in English.}
      - {name: local_hour, description: "The hour of the day, from 0 to 23."}
      - &tasks {name: tasks, description: Tasks submitted.}
      - &hours {name: hours, description: Hours of work submitted.}

  - name: crowdcast__job_daily
    description: One row per job and calendar day with work, in the zone crowdcast_timezone.
    columns:
      - *job_id
      - {name: work_date, description: The day.}
      - {name: job_day, description: Days since the job's first.}
      - *tasks
      - *hours
      - {name: contributors, description: People who submitted a task.}
      - {name: joined, description: People on their first day in this job.}
      - {name: last_seen, description: People who have not worked on this job since.}
      - {name: tasks_per_contributor, description: Tasks over contributors.}
      - {name: hours_per_contributor, description: "Hours over contributors: the thesis's equation 4.3."}

  - name: crowdcast__job_lengths
    description: One row per job with tasks, setting the time that it ran against the work in it.
    columns:
      - *job_id
      - {name: status, description: "The job's status, as in jobs."}
      - {name: length_hours, description: Hours from its first task to its latest.}
      - {name: effort_hours, description: Hours of work done.}
      - {name: difference_percent, description: "Length minus effort, over length: the thesis's equation 4.2."}
      - {name: mean_people_working, description: Effort over length.}

  - name: crowdcast__effort_correlations
    description: One row per pair of job measures, over the jobs that have ended.
    columns:
      - {name: measure, description: effort_hours or tokens_per_minute.}
      - {name: factor, description: What it is correlated with.}
      - &n_pairs {name: n_pairs, description: How many pairs of values there are.}
      - &correlation {name: correlation, description: Pearson's coefficient.}
      - &reason {name: reason, description: "Why the statistic is null, such as too_short or constant."}

  - name: crowdcast__lag_correlations
    description: One row per job, metric and factor, correlating the metric with the factor 24 hours earlier.
    columns:
      - *job_id
      - &metric {name: metric, description: "tasks (a count) or hours (summed time on task)."}
      - {name: factor, description: "hours, tasks, tokens or contributors."}
      - *n_pairs
      - *correlation
      - *reason

  - name: crowdcast__job_decomposition
    description: One row per job, metric and hour, split into additive parts.
    columns:
      - *job_id
      - *metric
      - {name: hour_at, description: The start of the UTC hour.}
      - {name: actual, description: What the hour came to.}
      - {name: trend, description: The centred 24-hour mean. Null for 12 hours at each end.}
      - {name: seasonal, description: What this hour of the day adds on average.}
      - {name: residual, description: What is left.}
      - {name: rolling_mean, description: The mean of this hour and the 23 before.}
      - {name: rolling_deviation, description: Their standard deviation.}
      - *reason

  - name: crowdcast__stationarity_tests
    description: One row per job, metric and order of differencing, with the augmented Dickey-Fuller test.
    columns:
      - *job_id
      - *metric
      - &cutoff_at {name: cutoff_at, description: Where the series ended when this was built.}
      - &differences {name: differences, description: "0 for the series, 1 for its hourly changes."}
      - {name: statistic, description: The test statistic.}
      - {name: p_value, description: A small value speaks against a unit root.}
      - {name: critical_value, description: The statistic's 5% critical value.}
      - {name: lags, description: Lags chosen by AIC.}
      - {name: is_stationary, description: Whether p_value is under 0.05.}
      - *reason

  - name: crowdcast__autocorrelations
    description: One row per job, metric, order of differencing and lag up to 48 hours.
    columns:
      - *job_id
      - *metric
      - *cutoff_at
      - *differences
      - {name: lag_hours, description: The lag.}
      - {name: acf, description: The autocorrelation.}
      - {name: acf_band, description: "Within this of zero it may be chance, at 95%."}
      - {name: pacf, description: The partial autocorrelation.}
      - {name: pacf_band, description: The same for the partial one.}
      - *reason

  - name: crowdcast__residual_diagnostics
    description: One row per job, metric and fitted model, testing its one-step errors.
    columns:
      - *job_id
      - *metric
      - {name: model, description: "holt_winters, sarima or sarimax."}
      - *cutoff_at
      - {name: ljung_box, description: The Ljung-Box statistic.}
      - {name: ljung_box_lags, description: How many lags it covers.}
      - {name: ljung_box_p, description: A small value means that the errors still have a pattern.}
      - {name: normality_p, description: Jarque-Bera's; a small value means that they are not normal.}
      - {name: skewness, description: 0 for normal errors.}
      - {name: kurtosis, description: 3 for normal errors.}
      - {name: normal_quantiles, description: "The x of a Q-Q plot, at the odd percentiles."}
      - {name: residual_quantiles, description: "Its y: the standardised errors at those percentiles."}
      - *reason

  - name: crowdcast__order_search
    description: One row per metric, stage and candidate in the thesis's AIC grid.
    columns:
      - *metric
      - {name: stage, description: "order, then seasonal_order, then regressors. Compare only within one."}
      - {name: place, description: 1 is the stage's best.}
      - {name: sarima_order, description: "p, d and q."}
      - {name: sarima_seasonal_order, description: "P, D and Q."}
      - {name: sarimax_regressors, description: The regressors.}
      - {name: n_folds, description: Validation folds tried.}
      - {name: n_fitted, description: Folds with no fallback.}
      - {name: aic, description: The mean AIC of those.}
      - {name: bic, description: Their mean BIC.}
      - {name: aic_above_best, description: "The mean distance from each fold's best, which sets the place."}
      - {name: is_winner, description: Whether this is the last stage's best.}
      - {name: vars, description: Pass this to --vars to build with the candidate.}
