models:
  - name: int_crowdcast__tallies
    description: One row per question, item and label given, with its votes.
  - name: int_crowdcast__expert_labels
    description: One row per question, item, expert and label, from the gold input and from test questions.
  - name: int_crowdcast__gold_folds
    description: One row per gold item and fold, saying whether that fold may learn from it.
  - name: int_crowdcast__vote_weights
    description: One row per question, contributor, weighting and fold, with how much their vote counts.
  - name: int_crowdcast__corrected_labels
    description: One row per item and fold in a job with gold, with its answer after bias correction.
  - name: int_crowdcast__label_fits
    description: One row per question and fold, with auto's verdict on items and contributors.
  - name: int_crowdcast__dawid_skene_fits
    description: One row per question with classes, with Dawid-Skene's verdict.
  - name: int_crowdcast__method_labels
    description: One row per item, method and fold, with its answer.
  - name: int_crowdcast__rounds
    description: One row per label on an item that has a majority, with its contributor's record so far.
  - name: int_crowdcast__item_texts
    description: One row per question of spans and item whose text is known.
  - name: int_crowdcast__rankings
    description: One row per question of comparisons, with its candidates' scores and its contributors' habits.
  - name: int_crowdcast__records
    description: One row per question and contributor, with how much they got right beside what others did.
  - name: int_crowdcast__verdicts
    description: One row per job and contributor, with the one verdict on them and its reason.

unit_tests:
  - name: crowdcast_repeats_share_one_vote_and_can_tie_exactly
    model: int_crowdcast__tallies
    given:
      - input: ref('core_crowdcast__votes')
        format: csv
        rows: |
          question_id,item_id,label,weight
          1,1,cat,240240
          1,1,cat,240240
          1,1,cat,240240
          1,1,dog,720720
    expect:
      rows:
        - {label: cat, n_labels: 3, n_contributors: 2, is_leader: true, n_leaders: 2}
        - {label: dog, n_labels: 1, n_contributors: 2, is_leader: true, n_leaders: 2}
