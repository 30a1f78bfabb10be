"""Fit how much of a forecast the team's model gets, by which mixture would have scored best."""

from collections.abc import Iterable, Mapping
from itertools import islice

import numpy as np
from scipy.optimize import minimize

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.distribution import EVIDENCE, crowd_paths, evidence, study, team_paths
from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.fitted import Coefficients
from crowdcast_udfs.auto.paths import Paths, finish_times, totals_by
from crowdcast_udfs.auto.situation import Timesheet
from fitting.examples import Examples
from fitting.windows import Window, arrived

SIMULATED_SHARES = {
    "simulated teams": 0.45,
    "simulated crowds": 0.05,
    "simulated shares": 0.05,
    "simulated batches": 0.02,
}
FIRST_WEEK_WEIGHT = 5.0  # simulated teams last months, but users judge a tool in their first week
RIDGE = 1e-4
HOURS_AHEAD = np.array([24.0, 72.0, 168.0])
# Each piece of evidence may count in one direction only, so that a new kind of team is judged sanely.
FOR_A_TEAM = ("days_seen", "hours_a_day", "reliability")


def examples(
    windows: Iterable[Window], sources: Mapping[str, str], crowd: Coefficients
) -> Examples:
    """The score of a mixture is a quadratic in its share, so three numbers a window hold it."""
    rows, names = [], []
    remaining = (
        _without_names(each) if number % 5 == 0 else each for number, each in enumerate(windows)
    )
    while batch := list(islice(remaining, 16)):
        studies = [study(window.situation) for window in batch]
        for window, each, theirs in zip(batch, studies, crowd_paths(studies, crowd), strict=True):
            if not each.roster.tasks.any():
                continue
            actual, known = _outcome(window)
            team, other = (
                _readings(window, paths)[known]
                for paths in (team_paths(window.situation, each, N_PATHS), theirs)
            )
            misses = [np.abs(paths - actual[known, None]).mean(axis=1) for paths in (team, other)]
            apart = [
                np.abs(first - np.roll(second, 1, axis=1)).mean(axis=1)
                for first, second in ((team, team), (team, other), (other, other))
            ]
            linear = misses[0] - misses[1] - apart[1] + apart[2]
            square = apart[1] - (apart[0] + apart[2]) / 2
            # Relative to the crowd model's own doubt, as a day's error matters more on a steady job.
            scale = apart[2] + 0.05
            rows.append(
                [(linear / scale).sum(), (square / scale).sum(), *evidence(each.description.job)]
            )
            names.append(sources[window.job_id])
    table = np.array(rows)
    is_young = table[:, 2 + EVIDENCE.index("days_seen")] < np.log1p(5)
    is_team = np.array(names) == "simulated teams"
    return Examples(
        np.array(names),
        np.where(is_young & is_team, FIRST_WEEK_WEIGHT, 1.0),
        {"score": table[:, :2], "evidence": table[:, 2:]},
    )


def _without_names(window: Window) -> Window:
    return window._replace(situation=window.situation._replace(timesheet=Timesheet()))


def _scaled(window: Window, totals: Floats, hours_left: Floats) -> Floats:
    a_day = len(window.times) / max((window.times[-1] - window.times[0]) / 86400, 1)
    return np.vstack(
        [np.sqrt(totals / (a_day * HOURS_AHEAD[:, None] / 24)), np.log(hours_left + 0.5)]
    )


def _readings(window: Window, paths: Paths) -> Floats:
    return _scaled(window, totals_by(paths, HOURS_AHEAD), finish_times(paths) - paths.edges[0])


def _outcome(window: Window) -> tuple[Floats, np.ndarray]:
    cutoff = window.situation.record.cutoff
    moments = cutoff // 3600 * 3600 + 3600 * HOURS_AHEAD
    actual = _scaled(window, arrived(window, moments)[:, None], (window.times[-1:] - cutoff) / 3600)
    return actual[:, 0], window.is_finished | np.append(moments <= window.times[-1], False)


def fit(examples: Examples, left_out: Iterable[str]) -> Coefficients:
    shares = examples.shares(left_out, SIMULATED_SHARES)
    seen = examples.columns["evidence"].astype(float)
    linear, square = examples.columns["score"].astype(float).T
    centre, spread = shares @ seen, np.sqrt(shares @ (seen - shares @ seen) ** 2) + 0.05
    scaled = np.column_stack([(seen - centre) / spread, np.ones(len(seen))])

    def loss(weights: Floats) -> tuple[float, Floats]:
        share = 0.5 + 0.5 * np.tanh(scaled @ weights / 2)
        slope = shares * (linear + 2 * square * share) * share * (1 - share)
        value = shares @ (linear * share + square * share**2) + RIDGE * weights[:-1] @ weights[:-1]
        return value, slope @ scaled + 2 * RIDGE * np.append(weights[:-1], 0)

    signs = [(0, None) if name in FOR_A_TEAM else (None, 0) for name in EVIDENCE] + [(None, None)]
    best = minimize(loss, np.zeros(len(signs)), jac=True, bounds=signs, method="L-BFGS-B").x
    return {
        "weights": best[:-1] / spread,
        "bias": np.asarray(best[-1] - best[:-1] @ (centre / spread)),
    }
