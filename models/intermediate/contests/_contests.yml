models:
  - name: int_crowdcast__challenges
    description: One row per row of the challenges input, and why it is not used.
  - name: int_crowdcast__participation_rows
    description: One row per row of the participations input, with its times settled, and why it is not used.
  - name: int_crowdcast__registrations
    description: One row per contributor in a challenge, with their share of its win.
  - name: int_crowdcast__contest_days
    description: One row per cutoff, saying whether it is the live one, a backtest's, or for training.
  - name: int_crowdcast__contest_samples
    description: One row per cutoff and registration open at it, and per challenge that may be suggested.
  - name: int_crowdcast__challenge_terms
    description: One row per challenge and word, with its TF-IDF weight in a vector of length one.
  - name: int_crowdcast__similar_challenges
    description: One row per challenge and earlier one that is similar and shares a contributor.
  - name: int_crowdcast__contest_features
    description: One row per sample, with what was known on its day.
  - name: int_crowdcast__live_chances
    description: One row per live sample, with auto's chances.
