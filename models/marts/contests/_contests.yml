models:
  - name: crowdcast__participation_predictions
    description: One row per open registration that has not yet submitted, from the model auto.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [challenge_id, contributor_id]}
    columns:
      - &challenge_id {name: challenge_id, description: "The challenge's id, as text."}
      - &contributor_id {name: contributor_id, description: "The contributor's id, as text."}
      - &cutoff_at {name: cutoff_at, description: The moment of the prediction. Nothing later was used.}
      - &p_winner {name: p_winner, description: The chance that they win.}
      - &p_submitter {name: p_submitter, description: The chance that they submit and do not win.}
      - &p_quitter {name: p_quitter, description: The chance that they do not submit.}
      - &status {name: status, description: "ok, or history_too_short where everyone gets the same chances."}

  - name: crowdcast__participation_backtests
    description: One row per past day, model and registration open on that day.
    columns:
      - *challenge_id
      - *contributor_id
      - *cutoff_at
      - &model {name: model, description: "auto, paper (its random forest) or static (the same without dynamic features)."}
      - *p_winner
      - *p_submitter
      - *p_quitter
      - *status
      - {name: actual, description: "winner, submitter or quitter. Null until the challenge ends, or if its winner is not named."}
      - {name: submitted, description: Whether they submitted. Null until the challenge ends.}

  - name: crowdcast__task_recommendations
    description: One row per contributor and rank, with up to three challenges that they joined and three that they did not.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [contributor_id, rank]}
    columns:
      - *contributor_id
      - {name: rank, description: "Joined challenges come first; within each kind, the best."}
      - *challenge_id
      - {name: is_registered, description: Whether they have joined it.}
      - {name: meets_papers_rule, description: Whether winning or submitting has a chance of a third or more.}
      - *p_winner
      - *p_submitter
      - *p_quitter
      - {name: reason, description: "The chances, and the record behind them."}

  - name: crowdcast__challenge_outlook
    description: One row per open challenge, for its requester.
    columns:
      - *challenge_id
      - {name: title, description: The challenge's title.}
      - {name: submission_end_at, description: Its deadline.}
      - {name: days_left, description: Days until then.}
      - {name: n_open_registrations, description: People who have registered and not submitted.}
      - {name: n_submissions, description: Submissions so far.}
      - {name: expected_submissions, description: "Those, and the ones expected from people now registered."}
      - {name: p_no_submission, description: "The chance that none of those people submits, taking them as independent."}
      - {name: likeliest_finishers, description: "Up to three contributors, as a list."}
      - {name: alert, description: "A sentence, if no submission is likelier than not and a day or more is left."}

  - name: crowdcast__participation_accuracy
    description: One row per model and outcome, scoring the backtests whose outcome is known.
    columns:
      - *model
      - &outcome {name: outcome, description: "winner, submitter or quitter."}
      - {name: n_rows, description: Predictions scored.}
      - {name: n_actual, description: Those with this outcome.}
      - {name: n_expected, description: The sum of their chances of it.}
      - {name: precision, description: "Of those for whom it was the likeliest outcome, the share who had it."}
      - {name: recall, description: "Of those who had it, the share for whom it was the likeliest."}
      - {name: f_measure, description: The harmonic mean of the two.}
      - {name: auc, description: The chance that someone with this outcome got a higher chance than someone without.}
      - {name: log_loss, description: The log loss of this outcome against the rest.}

  - name: crowdcast__recommendation_accuracy
    description: One row per model, with how often its top three by the paper's rule were quit.
    columns:
      - *model
      - {name: n_registrations, description: Backtested registrations in challenges that have ended.}
      - {name: n_recommended, description: Those that were in a contributor's top three.}
      - {name: base_quit_rate, description: The share of all that were quit.}
      - {name: top_three_quit_rate, description: The share of the recommended that were.}

  - name: crowdcast__contest_feature_ranking
    description: One row per feature, with how much it says of the outcome on its own.
    columns:
      - {name: feature, description: The feature's name.}
      - {name: feature_group, description: "static, dynamic or auto_only."}
      - {name: information_gain, description: "In bits, over ten bins."}
      - {name: chi_squared, description: The statistic over the same bins.}
      - {name: mean_rank, description: The mean of its ranks by the two.}

  - name: crowdcast__contest_comparisons
    description: One row per comparison and outcome, testing the forests' daily F-measures.
    columns:
      - {name: comparison, description: dynamic_against_static or windows_of_60_90_120_days.}
      - *outcome
      - {name: mean_f_measures, description: "Each side's mean, in the order of the comparison's name."}
      - {name: test_name, description: mann_whitney or kruskal_wallis.}
      - {name: statistic, description: "The test statistic. Null with under two days, or no variation."}
      - {name: p_value, description: Its p-value.}
      - {name: vargha_delaney_a, description: The chance that a day of the first side beats one of the second.}

  - name: crowdcast__rejected_contest_rows
    description: One row per row of challenges or participations that is not used, or not in whole.
    columns:
      - {name: input_name, description: challenges or participations.}
      - {name: reason, description: Why the row is not used.}
      - *challenge_id
      - *contributor_id
      - {name: unread_values, description: The optional values that could not be read.}
