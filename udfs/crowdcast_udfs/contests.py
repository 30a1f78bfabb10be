"""Who will win, submit or quit: the paper's daily random forest, and boosted trees."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.lazy import importing
from crowdcast_udfs.parallel import map_rows

Rows = NDArray[np.intp]
Features = NDArray[np.float32]

FEWEST_OF_EACH_OUTCOME = 30
MAX_TRAINING_ROWS = 120_000  # the latest
N_TECHNOLOGIES = 107


class Samples(NamedTuple):
    """Registrations as they stood on a day, in order of that day."""

    cutoff: Floats
    known_at: Floats  # when the outcome became known; NaN if the row is never trained on
    is_wanted: NDArray[np.bool_]
    submitted: Floats
    won: Floats  # a share, where the winner among the submitters was not named
    features: Features
    tags: Sequence[str]  # the challenge's type, then its technologies, with commas between


def predict(model: str, samples: Samples) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """For the wanted rows: P(submits), P(wins), and whether a model could be fitted that day."""
    submits, wins = np.zeros(len(samples.cutoff)), np.zeros(len(samples.cutoff))
    is_fitted = np.zeros(len(samples.cutoff), dtype=bool)
    tags, tag_codes = np.unique(np.array(samples.tags, dtype=object), return_inverse=True)

    def predict_day(cutoff: float) -> None:
        training = np.flatnonzero(samples.known_at < cutoff)[-MAX_TRAINING_ROWS:]
        wanted = np.flatnonzero(samples.is_wanted & (samples.cutoff == cutoff))
        n_submitted = samples.submitted[training].sum()
        if min(n_submitted, len(training) - n_submitted) < FEWEST_OF_EACH_OUTCOME:
            # Too short a history: its own rates, steadied by those of public contests.
            submits[wanted] = (n_submitted + 2) / (len(training) + 10)
            wins[wanted] = submits[wanted] * (samples.won[training].sum() + 2) / (n_submitted + 4)
            return
        marks = _tag_columns(tags, tag_codes[training], with_technologies=model != "auto")
        known, unknown = (
            np.hstack([samples.features[rows], marks[tag_codes[rows]]])
            for rows in (training, wanted)
        )
        fit = _boosted if model == "auto" else _forest
        submits[wanted], wins[wanted] = fit(
            known, samples.submitted[training], samples.won[training], unknown
        )
        is_fitted[wanted] = True

    map_rows(predict_day, np.unique(samples.cutoff[samples.is_wanted]).tolist())
    return submits[samples.is_wanted], wins[samples.is_wanted], is_fitted[samples.is_wanted]


def _tag_columns(tags: NDArray[np.object_], seen: Rows, with_technologies: bool) -> Features:
    """A column for each type, or each technology, that is common among the training rows."""
    parts = [text.split(",")[1:] if with_technologies else text.split(",")[:1] for text in tags]
    counts: Counter[str] = Counter()
    for code, count in enumerate(np.bincount(seen).tolist()):
        counts.update(dict.fromkeys(parts[code], count))
    common = sorted(+counts, key=lambda name: (-counts[name], name))[
        : N_TECHNOLOGIES if with_technologies else 12
    ]
    return np.array([[name in own for name in common] for own in map(set, parts)], dtype=np.float32)


def _forest(
    known: Features, submitted: Floats, won: Floats, unknown: Features
) -> tuple[Floats, Floats]:
    """Squared error on the three classes' shares is the Gini criterion, and it can take a share."""
    with importing:
        from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(100, max_features="sqrt", min_samples_leaf=3, random_state=0)
    forest.fit(np.nan_to_num(known), np.column_stack([won, submitted - won, 1 - submitted]))
    shares = forest.predict(np.nan_to_num(unknown))
    return 1 - shares[:, 2], shares[:, 0]


def _boosted(
    known: Features, submitted: Floats, won: Floats, unknown: Features
) -> tuple[Floats, Floats]:
    with importing:
        import lightgbm

    def chances(weights: Floats, outcome: Floats, n_trees: int, n_leaves: int) -> Floats:
        settings = {
            "objective": "cross_entropy",
            "learning_rate": 0.04,
            "num_leaves": n_leaves,
            "min_data_in_leaf": 40,
            "lambda_l2": 40,
            "feature_fraction": 0.7,
            "extra_trees": True,  # a registration recurs on many days, which exact splits would learn
            "num_threads": 1,  # days run side by side, and one thread makes a fit repeatable
            "force_col_wise": True,
            "verbose": -1,
        }
        rows = weights > 0
        examples = lightgbm.Dataset(known[rows], outcome[rows], weight=weights[rows])
        model = lightgbm.train(settings, examples, n_trees)
        return np.asarray(model.predict(unknown, num_threads=1))

    # Most rows are quits. In a long history a sample of them, weighted up, tells as much.
    step = 1 + len(known) // 80_000
    sampled = step * (np.random.default_rng(0).integers(step, size=len(known)) == 0)
    n_trees = int(np.clip(np.sqrt(submitted.sum()) * 7, 80, 450))
    submits = chances(np.where(submitted > 0, 1.0, sampled), submitted, n_trees, 15)
    return submits, submits * chances(submitted, won, 100, 6)


def compare_groups(groups: Sequence[Floats]) -> dict[str, float]:
    """Mann-Whitney with Vargha and Delaney's A for two groups, and Kruskal-Wallis for more."""
    with importing:
        from scipy import stats

    if min(map(len, groups), default=0) < 2 or np.ptp(np.concatenate(groups)) == 0:
        return {}
    if len(groups) > 2:
        statistic, p_value = stats.kruskal(*groups)
        return {"statistic": statistic, "p_value": p_value}
    statistic, p_value = stats.mannwhitneyu(*groups)
    return {
        "statistic": statistic,
        "p_value": p_value,
        "effect": statistic / len(groups[0]) / len(groups[1]),
    }
