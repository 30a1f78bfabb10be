"""Predict whether a task was done right from how it was done (Rzeszotarski and Kittur 2011)."""

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.quality.votes import Codes

FOLDS = 5
FEWEST_OF_EACH_OUTCOME = 15
MAX_TRAINING_TASKS = 50_000


def chances_right(features: Floats, contributor: Codes, outcome: Floats) -> Floats:
    """No task is scored by a model that saw its contributor. NaN where there is too little to learn.

    `outcome` is 1 for right, 0 for wrong and NaN for unknown.
    """
    with importing:
        from sklearn.ensemble import ExtraTreesClassifier

    # Each feature counts as it is, and against its contributor's own habit.
    logged = np.log1p(np.nan_to_num(features).clip(min=0))
    habits = np.column_stack([np.bincount(contributor, column) for column in logged.T])
    inputs = np.hstack([logged, logged - (habits / np.bincount(contributor)[:, None])[contributor]])
    chances = np.full(len(outcome), np.nan)
    for fold in range(FOLDS):
        held_out = contributor % FOLDS == fold
        training = np.flatnonzero(~held_out & np.isfinite(outcome))
        training = training[:: len(training) // MAX_TRAINING_TASKS + 1]
        n_right = outcome[training].sum()
        if held_out.any() and min(n_right, len(training) - n_right) >= FEWEST_OF_EACH_OUTCOME:
            forest = ExtraTreesClassifier(100, min_samples_leaf=5, max_features=0.5, random_state=0)
            forest.fit(inputs[training], outcome[training])
            chances[held_out] = forest.predict_proba(inputs[held_out])[:, 1]
    return chances
