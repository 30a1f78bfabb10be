models:
  - name: crowdcast__item_labels
    description: One row per job, item and question, with the answer to use.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, item_id, question]}
    columns:
      - &job_id {name: job_id, description: "The job's id, as text."}
      - &item_id {name: item_id, description: "The item's id, as text."}
      - &label {name: label, description: "The answer in its commonest spelling; JSON for sets, spans, regions and boxes."}
      - {name: confidence, description: "The chance that it is right; for numbers, within a quarter of the labels' deviation; for spans, the F1 to expect."}
      - {name: needs_more_labels, description: "Whether confidence is unknown, or under crowdcast_label_confidence."}
      - {name: basis, description: "gold, contributors, one_contributor, tie or nothing_to_compare."}
      - &n_labels {name: n_labels, description: Labels that vote.}
      - &question {name: question, description: "The question's name; `label` where the input names none."}
      - {name: mean_rating, description: "For a scale or a number, the mean with each rater's harshness taken out."}
      - {name: left_id, description: "For a comparison, the candidate that `left` means."}
      - {name: right_id, description: The one that `right` means.}

  - name: crowdcast__item_spans
    description: One row per span that the contributors agree on.
    columns:
      - *job_id
      - *item_id
      - *question
      - {name: span_start, description: "Its first character, counted from 0."}
      - {name: span_end, description: The character after its last.}
      - {name: label, description: Its class.}
      - {name: confidence, description: "The chance that it is right; for loose passages, the mean over its words."}

  - name: crowdcast__candidate_ranking
    description: One row per job, question and candidate of its comparisons.
    columns:
      - *job_id
      - *question
      - {name: candidate_id, description: The candidate.}
      - {name: rank, description: Its place by score; 1 is best.}
      - {name: score, description: "Its Bradley-Terry score. Scores add up to 1, and a beats b with the chance a / (a + b)."}
      - {name: score_lower, description: The low end of its 95% interval.}
      - {name: score_upper, description: The high end of its 95% interval.}
      - {name: unweighted_score, description: The score when every contributor counts alike.}
      - {name: win_rate, description: The share of its comparisons that it won. A tie is half a win.}
      - {name: n_comparisons, description: Votes on a pair that it is in.}

  - name: crowdcast__label_kinds
    description: One row per job and question, saying how its answers are read.
    columns:
      - *job_id
      - &kind
        name: kind
        description: >-
          categories, free_text, exact, scale, ratings, vectors, sets, spans, regions, boxes,
          comparisons or comments; for a whole job, also several.
      - &n_items {name: n_items, description: Items counted.}
      - *n_labels
      - {name: n_values, description: Different answers.}
      - {name: n_dimensions, description: "For vectors, the length of each."}
      - *question

  - name: crowdcast__contributor_quality
    description: One row per job and contributor, with how far to trust them.
    data_tests:
      - crowdcast.crowdcast_key:
          arguments: {columns: [job_id, contributor_id]}
    columns:
      - *job_id
      - &contributor_id {name: contributor_id, description: "The contributor's id, as text."}
      - *n_labels
      - {name: n_checked, description: Answers that gold or another contributor could check.}
      - {name: accuracy, description: "The share of those that they are expected to have right; F1 for sets and marks, with part credit on scales."}
      - {name: accuracy_lower, description: The low end of its 95% interval.}
      - {name: accuracy_upper, description: The high end of its 95% interval.}
      - {name: is_unreliable, description: Whether the verdict is unreliable.}
      - {name: bias, description: "For classes, the share of their labels that wrongly go to one class; for numbers and scales, their mean offset; for comparisons, how much over half the time they favour one side."}
      - {name: bias_toward, description: That class or side.}
      - {name: deviation, description: "For numbers, the spread of their errors."}
      - {name: peer_agreement, description: How often the others on an item gave the same label.}
      - {name: expert_agreement, description: How often they gave the gold label.}
      - {name: reliability, description: "For comparisons, how sharply they tell strong from weak. 1 is usual, and 0 is chance."}
      - {name: usual_accuracy, description: What the others scored on the same items.}
      - {name: verdict, description: "reliable, unreliable or unclear."}
      - &why {name: reason, description: "The verdict's grounds, as a sentence."}

  - name: crowdcast__job_quality
    description: One row per job with labels, joining its quality to its forecast.
    columns:
      - *job_id
      - *kind
      - *n_items
      - {name: n_contributors, description: People who gave a label.}
      - {name: accuracy, description: The share of labels that are expected to be right.}
      - {name: n_unreliable, description: Contributors who are unreliable.}
      - {name: n_to_replace, description: The same people.}
      - {name: labels_share_to_replace, description: Their share of all labels.}
      - {name: throughput_share_to_replace, description: Their share of the last day of work. Null without a task log.}
      - {name: forecast_tasks_to_replace, description: That share of the tasks forecast over the horizon.}
      - {name: n_uncertain_items, description: Items that need more labels.}
      - {name: extra_labels, description: "A rough count of the labels that would settle them, at most ten each."}
      - {name: extra_hours, description: The hours of work in those labels.}
      - {name: extra_cost, description: "What they would cost, with fees."}
      - {name: n_unchecked_items, description: "Of the uncertain items, those with no confidence, as their job has no overlap and no gold."}

  - name: crowdcast__rejected_labels
    description: One row per row of labels or gold that is not used, and per job whose fit failed.
    columns:
      - {name: input_name, description: labels or gold.}
      - {name: reason, description: Why the row is not used.}
      - *job_id
      - *item_id
      - *contributor_id
      - {name: label, description: The label.}
      - *question

  - name: crowdcast__item_labels_by_method
    description: One row per job, item and method, with that method's answer.
    columns:
      - *job_id
      - *item_id
      - &label_method {name: label_method, description: "auto, majority_vote, mean, weighted_by_peers, weighted_by_experts, bias_corrected or dawid_skene."}
      - *label
      - *question

  - name: crowdcast__label_method_accuracy
    description: One row per job with gold and method, scored on gold that the method did not see.
    columns:
      - *job_id
      - *label_method
      - *n_items
      - {name: accuracy, description: "The share of items answered right; for sets and marks, their mean likeness to the gold."}
      - {name: mae, description: "For scales, ratings and vectors, the mean absolute error."}
      - *question

  - name: crowdcast__job_agreement
    description: One row per job and question, with how far its contributors agree on items that two or more labelled.
    columns:
      - *job_id
      - *n_items
      - {name: pairwise_agreement, description: "The share of pairs with the same label, averaged over items; for sets and marks, their mean likeness."}
      - {name: kappa, description: Fleiss's kappa.}
      - {name: alpha, description: "Krippendorff's alpha; nominal, ordinal or interval, or by likeness for sets and marks."}
      - {name: reason, description: Why a measure is null.}
      - *question

  - name: crowdcast__agreement_by_votes
    description: One row per job with gold, weighting and number of votes up to 20.
    columns:
      - *job_id
      - &is_weighted {name: is_weighted, description: Whether votes count by their contributor's agreement with peers.}
      - {name: n_votes, description: How many of each item's first labels vote.}
      - *n_items
      - {name: agreement, description: "How often the vote matches an expert; for ratings, their correlation."}
      - *question

  - name: crowdcast__expert_equivalence
    description: One row per job with gold and weighting, with how many labels equal one expert.
    columns:
      - *job_id
      - *is_weighted
      - {name: expert_agreement, description: "How often two experts agree; for ratings, their correlation."}
      - {name: labels_per_expert, description: The fewest votes that agree with an expert as well as that.}
      - {name: reason, description: Why there is no such number.}
      - *question

  - name: crowdcast__label_savings
    description: One row per job and confidence, replaying it with labels bought only for items below that.
    columns:
      - *job_id
      - {name: confidence, description: The confidence at which an item is left alone.}
      - {name: share_saved, description: The share of labels that were not needed.}
      - {name: accuracy, description: "The replay's accuracy on gold, which it did not see."}
      - {name: accuracy_with_all_labels, description: The same with every label.}
      - *question

  - name: crowdcast__contributor_replacement
    description: One row per job and contributor, with the verdict and their record under the rule of Ramesh et al.
    columns:
      - *job_id
      - *contributor_id
      - {name: n_rounds, description: Their labels on items with three or more contributors and one leading label.}
      - {name: agreement, description: The share of those that sided with the leader.}
      - {name: recent_agreement, description: "The same, with older rounds fading by crowdcast_replacement_half_life."}
      - &threshold {name: threshold, description: The threshold p.}
      - {name: should_replace, description: Whether the verdict in contributor_quality is unreliable.}
      - {name: should_replace_on_recent_work, description: "Whether recent_agreement is under the threshold, after enough rounds. It is a reason to look."}
      - *why

  - name: crowdcast__replacement_replay
    description: One row per job and threshold, replaying its labels with contributors removed on falling under it.
    columns:
      - *job_id
      - *threshold
      - {name: n_replaced, description: Contributors who would have been removed.}
      - {name: n_good_replaced, description: "Those of them who in fact ended within ten points of the job's agreement, or above."}
      - {name: labels_lost, description: "Their later labels, which others would have had to give."}
      - {name: accuracy_without_replacement, description: The agreement of all labels with the majority.}
      - {name: pool_accuracy, description: That of the labels kept.}
      - {name: pool_accuracy_by_tenth, description: "The same for each tenth of the job, as a list."}
      - {name: is_recommended, description: "The highest threshold, 15 points or more under the job's agreement, that wrongs at most 2% of people."}

  - name: crowdcast__rejected_events
    description: One row per event that is not used.
    columns:
      - {name: reason, description: Why the event is not used.}
      - {name: source_name, description: The file or table that it came from.}
      - *job_id
      - {name: task_id, description: "The task's id, as text."}
      - {name: event_type, description: The type as given.}
      - {name: occurred_at, description: "When it occurred, if that could be read."}

  - name: crowdcast__task_fingerprints
    description: One row per task with events, describing how it was done.
    columns:
      - {name: job_id, description: "The job's id, where the events give one."}
      - &task_id {name: task_id, description: "The task's id, as text."}
      - {name: started_at, description: When its first event occurred.}
      - {name: n_events, description: Events recorded.}
      - {name: n_mouse_moves, description: Sampled mouse moves.}
      - {name: n_clicks, description: Clicks.}
      - {name: n_scrolls, description: Sampled scroll positions.}
      - {name: n_keys, description: Key presses.}
      - {name: n_pastes, description: Pastes.}
      - {name: n_field_visits, description: Times that a field got the focus.}
      - {name: n_field_changes, description: Times that a field was changed.}
      - {name: n_tabs, description: Presses of Tab.}
      - {name: n_deletions, description: Presses of Backspace or Delete.}
      - {name: n_unique_keys, description: Different keys pressed.}
      - {name: n_fields, description: Different fields used.}
      - {name: mouse_travel, description: Pixels that the mouse moved.}
      - {name: scroll_travel, description: Pixels scrolled.}
      - {name: total_seconds, description: From the first event to the last.}
      - {name: seconds_off_focus, description: Time spent in another window or tab.}
      - {name: seconds_between_keys, description: The median delay between key presses.}
      - {name: seconds_to_first_action, description: Until the first click or key.}
      - {name: seconds_after_last_change, description: From the last change of a field to the end.}
      - {name: longest_pause, description: The most seconds without an event.}
      - {name: n_pauses, description: Pauses of over two seconds.}

  - name: crowdcast__task_quality
    description: One row per labelled task with events, with the chance from its events alone that it is right.
    columns:
      - *job_id
      - *task_id
      - *contributor_id
      - {name: is_right, description: "Whether it matches gold or a confident answer, where there is one."}
      - {name: chance_right, description: From a model that saw none of this contributor's tasks.}
      - {name: model_auc, description: "How well those chances separate right from wrong, over all tasks."}
      - {name: is_suspect, description: "Whether the chance is under 30%, from a model with an AUC of 0.65 or more."}
      - {name: reason, description: Why there is no chance.}
