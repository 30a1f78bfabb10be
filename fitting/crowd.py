"""Fit the crowd's network end to end: draw paths, read them as the marts do, and score that."""

from collections.abc import Iterable, Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from crowdcast_udfs.auto.crowd import network
from crowdcast_udfs.auto.crowd.features import JOB_FEATURES, STEP_FEATURES
from crowdcast_udfs.auto.distribution import study
from crowdcast_udfs.auto.draws import N_PATHS
from crowdcast_udfs.auto.fitted import Coefficients
from crowdcast_udfs.auto.paths import share_done
from crowdcast_udfs.auto.situation import Record, Situation
from crowdcast_udfs.auto.timeline import HOURLY_STEPS, NEAR_STEPS
from fitting.examples import Examples
from fitting.windows import Window, arrived

HIDDEN, NETWORKS, STEPS, BATCH, PATHS = 40, 3, 4000, 64, 16
RATE, DECAY, FEATURE_NOISE = 1e-2, 0.35, 0.05
UNDECAYED = ("hidden_bias", "step_bias", "end_bias", "step_linear")
SIMULATED_SHARES = {
    "simulated teams": 0.07,
    "simulated crowds": 0.2,
    "simulated shares": 0.1,
    "simulated batches": 0.04,
}
HOURS_WEIGHT, TOTALS_WEIGHT, MEANS_WEIGHT, SHARE_WEIGHT = 3.0, 0.5, 0.2, 20.0
# Weight decay widens the finish's range, and averaging networks lessens its error: this takes that back.
NARROWING = 0.055
NO_LIMIT = 1e9

# The steps by whose end a total is scored: 6 hours, 1 to 4 days, then 1 to 8 weeks.
TOTALS = np.array(
    [5, 23, 47, HOURLY_STEPS + 1, HOURLY_STEPS + 4, NEAR_STEPS - 2, NEAR_STEPS + 2, NEAR_STEPS + 6]
)
DAY, WEEK = 23, HOURLY_STEPS + 4


def examples(windows: Iterable[Window], sources: Mapping[str, str]) -> Examples:
    rng = np.random.default_rng(0)
    rows = [
        {"source": sources[window.job_id]} | _example(window, situation, factor)
        for window in windows
        for situation, factor in _variants(window, rng)
    ]
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    source, weight = columns.pop("source"), columns.pop("weight")
    return Examples(
        source, weight, {name: each.astype(np.float32) for name, each in columns.items()}
    )


def _variants(window: Window, rng: np.random.Generator) -> Iterable[tuple[Situation, float]]:
    """The situation as it was; and at times without what users' logs may lack, or scaled up."""
    yield window.situation, 1.0
    record, draw = window.situation.record, rng.random()
    untargeted: dict[str, Any] = {"tasks_left": np.nan} | {
        name: np.zeros(0) for name in Record._fields if "earlier" in name
    }
    if record.tasks_done == 0:
        return
    if draw < 0.2:
        yield window.situation._replace(record=record._replace(**untargeted)), 1.0
    elif draw < 0.33:
        bare = record._replace(contributors=np.zeros(0), joiners=np.zeros(0), open_contributors=0.0)
        if draw < 0.26:
            yield Situation(bare._replace(type_rhythm=np.zeros(0), **untargeted)), 1.0
        else:
            yield Situation(bare, window.situation.zone, days_off=window.situation.days_off), 1.0
    elif draw < 0.43:
        factor, sheet = int(rng.integers(2, 40)), window.situation.timesheet
        names = ("tasks", "tasks_done", "tasks_left", "open_tasks", "earlier_sizes")
        yield window.situation._replace(
            record=record._replace(**{name: factor * getattr(record, name) for name in names}),
            timesheet=sheet._replace(tasks=factor * sheet.tasks, all_tasks=factor * sheet.all_tasks),
        ), factor  # fmt: skip


def _example(window: Window, situation: Situation, factor: float) -> dict[str, Any]:
    record, line, _, description = study(situation)
    ends = record.cutoff // 3600 * 3600 + 3600 * line.edges[1:]
    days = (window.times[-1] - window.times[0]) / 86400
    has_target = record.tasks_left >= 0
    is_hourly, is_settled = window.purpose == "backtest", len(record.tasks) >= 36
    return {
        # Few people need a forecast for a job that is over in hours.
        "weight": (1.0 if is_hourly else 2.0)
        * (1.0 if days > 1 else 0.3)
        * (2.0 if is_settled else 1.0),
        "job": description.job,
        "steps": description.steps,
        "log_base": description.log_base,
        "gate_base": description.gate_base,
        "is_open": description.is_open,
        "lengths": np.diff(line.edges),
        "left": record.tasks_left if has_target else NO_LIMIT,
        "totals": factor * arrived(window, ends),
        "is_known": window.is_finished | (ends <= window.times[-1]),
        "hours_left": (window.times[-1] - record.cutoff) / 3600,
        "finish_weight": has_target * window.is_finished * (0.25 if is_hourly else 1.5),
        "hourly_weight": 1.0 if is_hourly else 0.3,
        "a_day": factor * len(window.times) / max(days, 1),
        "size": factor * len(window.times),
        "is_settled": is_settled,
    }


def _crps(paths: Any, actual: Any) -> Any:
    """The continuous ranked probability score, with each path's neighbours as second draws."""
    spread = sum(jnp.abs(paths - jnp.roll(paths, shift, axis=-1)) for shift in (1, 2)) / 4
    return (jnp.abs(paths - actual[..., None]) - spread).mean(axis=-1)


def _squared_error(paths: Any, actual: Any) -> Any:
    """Of the paths' mean, less the part that is only due to drawing so few."""
    return (paths.mean(axis=-1) - actual) ** 2 - paths.var(axis=-1) / (PATHS - 1)


def _loss(weights: dict[str, Any], batch: dict[str, Any], noise: network.Noise) -> Any:
    found = network.outputs(jnp, weights, batch["job"], batch["steps"])
    amounts, stretch, tail = network.sample(
        jnp, *found, batch["log_base"], batch["gate_base"], batch["is_open"], noise
    )
    effort, left, stretch = amounts.cumsum(axis=1), batch["left"][:, None, None], stretch[:, None]
    scored = effort[:, : TOTALS[-1] + 1]
    limited = left * share_done(jnp.minimum(scored / left, 0.999 * stretch), stretch, tail[:, None])
    totals = jnp.where(left < NO_LIMIT, limited, scored)
    actual, is_known = batch["totals"], batch["is_known"]

    hourly = jnp.log1p(jnp.maximum(jnp.diff(totals[:, :HOURLY_STEPS], axis=1, prepend=0.0), 0))
    actual_hourly = jnp.log1p(jnp.diff(actual[:, :HOURLY_STEPS], axis=1, prepend=0.0))
    first_day = _squared_error(hourly[:, :24], actual_hourly[:, :24]).mean(axis=1)
    by_hour = (
        (_crps(hourly, actual_hourly) * is_known[:, :HOURLY_STEPS]) @ np.repeat([1.5, 0.5], 24) / 48
    )
    hours = 2 * by_hour + is_known[:, DAY] * jnp.sqrt(jnp.maximum(first_day, 0) + 0.05)

    # Roots, so that neither a busy day nor the difference between none and one task decides.
    unit = (
        batch["a_day"][:, None]
        * np.sqrt((TOTALS > 5) * np.maximum(TOTALS - 44, 1) + 0.25 * (TOTALS == 5))
        + 1
    )
    roots = _crps(
        jnp.sqrt(totals[:, TOTALS] / unit[..., None] + 0.02),
        jnp.sqrt(actual[:, TOTALS] / unit + 0.02),
    )
    later_days = jnp.sqrt(
        jnp.maximum(jnp.diff(totals[:, HOURLY_STEPS:NEAR_STEPS], axis=1), 0)
        / batch["a_day"][:, None, None]
        + 0.02
    )
    actual_days = jnp.sqrt(
        jnp.diff(actual[:, HOURLY_STEPS:NEAR_STEPS], axis=1) / batch["a_day"][:, None] + 0.02
    )
    by_day = (_crps(later_days, actual_days) * is_known[:, HOURLY_STEPS + 1 : NEAR_STEPS]).mean(
        axis=1
    )
    spreads = 4 * (roots * is_known[:, TOTALS]).mean(axis=1) + 2 * by_day

    day, week = (
        _squared_error(totals[:, step], actual[:, step]) * is_known[:, step] for step in (DAY, WEEK)
    )
    means = (
        MEANS_WEIGHT
        * 8
        * (
            jnp.log1p(jnp.maximum(day / batch["a_day"] ** 2, -4) / 8)
            + jnp.log1p(jnp.maximum(week / batch["a_day"] ** 2 / 7, -4) / 8)
        )
    )
    means += SHARE_WEIGHT * batch["is_settled"] * day / batch["size"] ** 2

    # The share of each step that lies before the finish, softened so that a gap has a gradient.
    needed = stretch * left
    before = jnp.clip(0.5 + (needed - effort + amounts / 2) / (amounts + 0.1 * needed), 0, 1)
    hours_left = (before * batch["lengths"][..., None]).sum(axis=1)
    finish = _crps(jnp.log(hours_left + 0.5), jnp.log(batch["hours_left"] + 0.5))
    finish += NARROWING * jnp.sqrt(jnp.log(hours_left + 0.5).var(axis=-1) + 1e-3)
    return (
        batch["hourly_weight"] * (HOURS_WEIGHT * hours + TOTALS_WEIGHT * spreads + means)
        + batch["finish_weight"] * finish
    ).mean()


@jax.jit
def _train(
    key: Any, scaling: dict[str, Any], columns: dict[str, Any], batches: Any, paths: Any
) -> Any:
    n_job, n_step = len(JOB_FEATURES), len(STEP_FEATURES)
    n_outputs, n_end = len(network.STEP_OUTPUTS), len(network.END_OUTPUTS)
    keys = jax.random.split(key, 4)
    weights = {
        "job_to_hidden": jax.random.normal(keys[0], (n_job, HIDDEN)) * 0.4 / n_job**0.5,
        "step_to_hidden": jax.random.normal(keys[1], (n_step, HIDDEN)) * 0.5 / n_step**0.5,
        "hidden_bias": jnp.zeros(HIDDEN),
        "hidden_to_step": jax.random.normal(keys[2], (HIDDEN, n_outputs)) * 0.1,
        "hidden_to_end": jnp.zeros((HIDDEN, n_end)),
        "job_linear": jnp.zeros((n_job, n_outputs)),
        "job_by_reach": jnp.zeros((n_job, len(network.REACHES) * n_outputs)),
        "step_linear": jnp.zeros((n_step, n_outputs)),
        "end_linear": jnp.zeros((n_job, n_end)),
        "step_bias": jnp.zeros(n_outputs),
        "end_bias": jnp.zeros(n_end),
    }
    optimiser = optax.chain(
        optax.clip_by_global_norm(3.0),
        optax.adamw(
            optax.cosine_onecycle_schedule(len(batches), RATE, 0.15),
            weight_decay=DECAY,
            mask={name: name not in UNDECAYED for name in weights},
        ),
    )

    def step(state: Any, chosen: Any) -> Any:
        (weights, moments), (rows, drawn, jitter) = state, chosen
        batch = {name: values[rows] for name, values in columns.items()}
        batch["job"] += (
            FEATURE_NOISE * scaling["job_spread"] * jax.random.normal(jitter, (BATCH, n_job))
        )
        noise = network.Noise(
            *(
                jnp.moveaxis(jnp.moveaxis(jnp.array(table), -1, 0)[drawn], 1, -1)
                for table in network.NOISE
            )
        )
        gradient = jax.grad(lambda free: _loss(free | scaling, batch, noise))(weights)
        change, moments = optimiser.update(gradient, moments, weights)
        return (optax.apply_updates(weights, change), moments), None

    (weights, _), _ = jax.lax.scan(
        step,
        (weights, optimiser.init(weights)),
        (batches, paths, jax.random.split(keys[3], len(batches))),
    )
    return weights


def fit(examples: Examples, left_out: Iterable[str], n_steps: int = STEPS) -> Coefficients:
    shares = examples.shares(left_out, SIMULATED_SHARES)
    rng = np.random.default_rng(0)
    scaling: Coefficients = {}
    for kind, column in {"job": "job", "step": "steps"}.items():
        features = examples.columns[column][rng.choice(len(shares), 5000, p=shares)].astype(float)
        features = features.reshape(-1, features.shape[-1])
        lowest, highest = np.quantile(features, [0.001, 0.999], axis=0)
        found = {"centre": features.mean(axis=0), "spread": features.std(axis=0) + 0.05}
        scaling |= {
            f"{kind}_{name}": each
            for name, each in (found | {"lowest": lowest, "highest": highest}).items()
        }
    networks = [
        _train(
            jax.random.key(seed),
            scaling,
            examples.columns,
            rng.choice(len(shares), (n_steps, BATCH), p=shares),
            (rng.integers(N_PATHS, size=(n_steps, BATCH, 1)) + np.arange(PATHS)) % N_PATHS,
        )
        for seed in range(NETWORKS)
    ]
    # The mean of the networks' outputs is one network with all their hidden units.
    merged = {}
    for name in networks[0]:
        parts = [np.asarray(each[name], float) for each in networks]
        if name.startswith("hidden_to"):
            merged[name] = np.vstack(parts) / NETWORKS
        else:
            merged[name] = np.hstack(parts) if "hidden" in name else np.mean(parts, axis=0)
    return scaling | merged
