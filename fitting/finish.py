"""Fit the finish-time model by penalised maximum likelihood."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from scipy.optimize import minimize

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.finish import design, log_hours
from crowdcast_udfs.auto.fitted import Coefficients
from crowdcast_udfs.sql import arrow
from fitting.examples import SIMULATED, Examples
from fitting.warehouse import Warehouse

RIDGE = 0.003
SIMULATED_SHARE = 0.02

# Moments spread over each job's tasks and over its hours, and its launch.
_MOMENTS = """
    with jobs as (
        select finishes.*, jobs.first_task_at from {{ ref('int_crowdcast__finishes') }} as finishes
        join {{ ref('crowdcast__jobs') }} as jobs using (job_id) where finishes.n_tasks >= 50
    ),
    tasks as (from {{ ref('int_crowdcast__task_sequence') }}),
    moments as (
        select job_id, submitted_at as cutoff_at
        from jobs join tasks using (job_id),
            unnest([0.005, 0.02, 0.06, 0.98] || [i / 10 - 0.02 for i in range(2, 11)]) as shares(share)
        where task_number = ceil(share * n_tasks)
        union all
        select job_id,
            to_timestamp(epoch(first_task_at) + (i + 0.5) / 5 * (epoch(finished_at) - epoch(first_task_at)))
        from jobs, range(5) as steps(i)
    ),
    counted as (
        select moments.*, tasks_done from moments
        asof join tasks on moments.job_id = tasks.job_id and cutoff_at >= submitted_at
        union all
        select job_id, first_task_at, 0 from jobs, range(2)
    ),
    points as (
        select *, n_tasks - tasks_done as tasks_left,
            (epoch(finished_at) - epoch(cutoff_at)) / 3600 as hours_left,
            epoch(finished_at) - epoch(first_task_at) >= 86400 as is_long
        from counted join jobs using (job_id) where tasks_left > 0
    )
    from ({{ crowdcast.finish_states('points') }}) order by job_id, cutoff_at, tasks_done
"""


def examples(real: Warehouse, simulated: Warehouse, sources: Mapping[str, str]) -> Examples:
    table = pa.concat_tables([real.query(_MOMENTS), simulated.query(_MOMENTS)]).combine_chunks()
    fields = arrow.read_fields(table["state"].chunk(0))
    straight, location, scale = design(
        {name: arrow.read_numbers(each) for name, each in fields.items()}
    )
    correction = log_hours(table["hours_left"].to_numpy()) - straight
    return Examples(
        source=np.array([sources.get(job_id, SIMULATED) for job_id in table["job_id"].to_pylist()]),
        # Few people need a forecast for a job that is over in hours: long jobs count double.
        weight=1.0 + table["is_long"].to_numpy(),
        columns={"location": location, "scale": scale, "correction": correction},
    )


def fit(examples: Examples, left_out: str | None) -> Coefficients:
    location, scale, correction = (
        examples.columns[name].astype(float) for name in ("location", "scale", "correction")
    )
    shares, split = examples.shares(left_out, SIMULATED_SHARE), location.shape[1]
    penalty = RIDGE * np.concatenate(
        [location[shares > 0].var(axis=0), scale[shares > 0].var(axis=0)]
    )

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        log_scale = scale @ coefficients[split:]
        score = (correction - location @ coefficients[:split]) / np.exp(log_scale)
        pull = np.tanh(score / 2)
        gradient = np.concatenate(
            [-(shares * pull / np.exp(log_scale)) @ location, (shares * (1 - pull * score)) @ scale]
        )
        value = shares @ (log_scale + 2 * np.logaddexp(score / 2, -score / 2))
        return value + penalty @ coefficients**2 / 2, gradient + penalty * coefficients

    best = minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B").x
    return {"location": best[:split], "scale": best[split:]}
