"""Fit the throughput network."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.fitted import Coefficients
from crowdcast_udfs.auto.throughput_features import Situation, describe
from crowdcast_udfs.auto.throughput_network import N_OUTPUTS, QUANTILES, predict
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.forecasts import read_crowds
from crowdcast_udfs.window import Crowd
from fitting.examples import SIMULATED, Examples
from fitting.warehouse import Warehouse

HIDDEN, NETWORKS, STEPS, BATCH = 24, 3, 4000, 96
SIMULATED_SHARE = 0.35
SCALED_SHARE = 0.05
TOTAL_WEIGHT = 120

# Up to COUNT cutoffs a job, early ones more often. Hours after a job's end count as silent.
_WINDOWS = """
    with hours as (
        select job_id, 'tasks' as metric, job_hour as cutoff_hour,
            max(job_hour) over (partition by job_id) as last_hour
        from {{ ref('crowdcast__job_hourly') }} where is_complete
    ),
    chosen as (
        from hours
        qualify row_number() over (
            partition by job_id order by hash(job_id, cutoff_hour)::double * (cutoff_hour + 100)
        ) <= if(last_hour < 60, 16, COUNT)
    )
    select job_id, cutoff_hour, crowd, series.tasks[cutoff_hour + 1:cutoff_hour + 168] as future,
        jobs.status = 'finished' or cutoff_hour + 168 <= last_hour as is_known
    from ({{ crowdcast.known_at_cutoffs('chosen') }})
    join (
        select job_id, list(tasks order by job_hour) as tasks, max(job_hour) as last_hour
        from {{ ref('crowdcast__job_hourly') }} group by job_id
    ) as series using (job_id)
    join {{ ref('crowdcast__jobs') }} as jobs using (job_id)
    cross join range(2) as draws(draw)  -- each draw is varied in its own way
    where is_known and (draw = 0 or last_hour >= 60) order by job_id, cutoff_hour
"""


def examples(real: Warehouse, simulated: Warehouse, sources: Mapping[str, str]) -> Examples:
    rng = np.random.default_rng(0)
    rows = []
    for warehouse, count in ((real, 80), (simulated, 20)):
        table = warehouse.query(_WINDOWS.replace("COUNT", str(count)))
        crowds = read_crowds(table["crowd"].chunk(0))
        futures = arrow.read_lists(table["future"].chunk(0))
        for job_id, crowd, future in zip(table["job_id"].to_pylist(), crowds, futures, strict=True):
            assert crowd is not None
            # Real logs have plenty of launches, and the simulator's are too slow to learn from.
            weight = 1.0 if len(crowd.tasks) >= 30 else 0.5 if job_id in sources else 0.03
            tags = {"source": sources.get(job_id, SIMULATED), "weight": weight}
            rows.append(tags | _example(crowd, future, rng))
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return Examples(columns.pop("source"), columns.pop("weight"), columns)


def _example(crowd: Crowd, future: Floats, rng: np.random.Generator) -> dict[str, Any]:
    """Some examples lose what users' logs may lack, or are scaled up, or look a week ahead."""
    job_size = crowd.tasks.sum() + max(crowd.tasks_left or 0, future.sum(), 1)
    if rng.random() < 0.1:
        crowd = Crowd(crowd.tasks, tasks_left=crowd.tasks_left)
    if crowd.tasks_left is None or rng.random() < 0.2:
        crowd = replace(crowd, tasks_left=None)
    if rng.random() < SCALED_SHARE:
        factor = float(rng.integers(2, 40))
        job_size *= factor
        left = crowd.tasks_left and crowd.tasks_left * factor
        crowd, future = replace(crowd, tasks=crowd.tasks * factor, tasks_left=left), future * factor
    stride = 7 if rng.random() < 0.12 else 1
    ahead = np.arange(1, 25) * stride
    future = np.pad(future, (0, 168 - len(future)))
    situation = describe(crowd, ahead.astype(float))
    return {
        **situation._asdict(),
        "features": situation.features.astype(np.float32),
        "total_weight": (len(crowd.tasks) >= 24 and stride == 1) / job_size,
        "stride": float(stride),
        "is_new": float(len(crowd.tasks) == 0),
        "tasks": future[ahead - 1],
        "totals": future.cumsum()[ahead - 1],
    }


def _pinball(quantiles: Any, actual: Any) -> Any:
    error = jnp.log1p(actual)[:, None] - quantiles
    return (
        jnp.maximum(QUANTILES * error, (QUANTILES - 1) * error)
        / np.sqrt(QUANTILES * (1 - QUANTILES))
    ).mean()


def _loss(weights: dict[str, Any], example: dict[str, Any]) -> Any:
    situation = Situation(*(example[name] for name in Situation._fields))
    out = predict(jnp, weights, situation, example["stride"])
    tasks, chance = example["tasks"], jnp.clip(out.busy_chance, 1e-5, 1 - 1e-5)
    rmsle = jnp.sqrt(((chance * jnp.log1p(out.busy_tasks) - jnp.log1p(tasks)) ** 2).mean() + 0.01)
    busy = -jnp.log(jnp.where(tasks > 0, chance, 1 - chance)).mean()
    # Poisson deviance keeps the mean unbiased; the divisor stops large jobs from deciding it.
    size = (
        jnp.exp(example["log_rate"])
        + 0.5
        + jnp.minimum(example["tasks_left"], 1e3) * example["is_new"] / 50
    )
    deviance = (out.mean - tasks * jnp.log(out.mean + 1e-4)).mean() / size
    bounds = 2 * _pinball(out.hour_quantiles, tasks) + _pinball(
        out.total_quantiles, example["totals"]
    )
    # A manager plans by the day's total, as a share of the job.
    total = (example["total_weight"] * (out.mean.sum() - example["totals"][-1])) ** 2
    return 2 * rmsle + 0.3 * busy + 0.5 * deviance + bounds + TOTAL_WEIGHT * jnp.minimum(total, 1)


@jax.jit
def _train(key: Any, scaling: dict[str, Any], columns: dict[str, Any], batches: Any) -> Any:
    n_features = len(scaling["centre"])
    first, second = jax.random.split(key)
    weights = {
        "to_hidden": jax.random.normal(first, (n_features, HIDDEN)) * 0.6 / n_features**0.5,
        "hidden_bias": jnp.zeros(HIDDEN),
        "from_hidden": jax.random.normal(second, (HIDDEN, N_OUTPUTS)) * 0.1,
        "linear": jnp.zeros((n_features, N_OUTPUTS)),
        "bias": jnp.zeros(N_OUTPUTS),
    }
    schedule = optax.cosine_onecycle_schedule(STEPS, 1e-2)
    optimiser = optax.chain(optax.clip_by_global_norm(3.0), optax.adamw(schedule, weight_decay=0.1))

    def step(state: Any, batch: Any) -> Any:
        weights, moments = state
        chosen = {name: values[batch] for name, values in columns.items()}
        gradient = jax.grad(lambda w: jax.vmap(_loss, (None, 0))(w | scaling, chosen).mean())(
            weights
        )
        change, moments = optimiser.update(gradient, moments, weights)
        return (optax.apply_updates(weights, change), moments), None

    (weights, _), _ = jax.lax.scan(step, (weights, optimiser.init(weights)), batches)
    return weights


def fit(examples: Examples, left_out: str | None) -> Coefficients:
    shares = examples.shares(left_out, SIMULATED_SHARE)
    features = examples.columns["features"][shares > 0].astype(float)
    scaling = {
        "centre": features.mean(axis=(0, 1)),
        "spread": features.std(axis=(0, 1)) + 0.05,
        "lowest": features.min(axis=(0, 1)),
        "highest": features.max(axis=(0, 1)),
    }
    rng = np.random.default_rng(0)
    networks = [
        _train(
            jax.random.key(seed),
            scaling,
            examples.columns,
            rng.choice(len(shares), (STEPS, BATCH), p=shares),
        )
        for seed in range(NETWORKS)
    ]
    # The mean of the networks' outputs is one network with all their hidden units.
    stacked = {name: [np.asarray(each[name], float) for each in networks] for name in networks[0]}
    return scaling | {
        "to_hidden": np.hstack(stacked["to_hidden"]),
        "hidden_bias": np.hstack(stacked["hidden_bias"]),
        "from_hidden": np.vstack(stacked["from_hidden"]) / NETWORKS,
        "linear": np.mean(stacked["linear"], axis=0),
        "bias": np.mean(stacked["bias"], axis=0),
    }
