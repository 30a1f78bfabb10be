models:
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
