models:
  - name: core_crowdcast__given_labels
    description: One row per row of the labels input, or else per task with an answer.
  - name: core_crowdcast__label_rows
    description: One row per given answer to a question, as it was written, and why it is not used.
  - name: core_crowdcast__questions
    description: One row per job and question, with its kind and what may be done with that kind.
  - name: core_crowdcast__gold_rows
    description: One row per item, question, expert and label, from the gold input and from test questions.
  - name: core_crowdcast__spellings
    description: One row per question and way of writing an answer, with the answer's commonest spelling.
  - name: core_crowdcast__answers
    description: One row per answer in its commonest spelling, and why it does not vote.
  - name: core_crowdcast__repeats
    description: One row per answer of someone who gave the item several, with its share of their vote.
  - name: core_crowdcast__votes
    description: One row per answer that votes.
  - name: core_crowdcast__event_rows
    description: One row per given event, and why it is not used.
