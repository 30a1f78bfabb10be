models:
  - name: crowdcast__label_kinds
    description: One row per job with labels, saying how they are read.
    columns:
      - {name: job_id, description: "The job's id, as text."}
      - {name: kind, description: "categories, ratings, vectors or free_text."}
      - {name: n_items, description: Items with a label.}
      - {name: n_labels, description: Usable labels.}
      - {name: n_values, description: Different labels.}
      - {name: n_dimensions, description: "The length of each label, if all are lists of numbers."}
