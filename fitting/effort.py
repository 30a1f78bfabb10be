"""Fit the effort model's variances, by how well it predicts each job from those before it."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.optimize import minimize

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.effort import predict
from crowdcast_udfs.auto.fitted import Coefficients
from crowdcast_udfs.sql import arrow
from fitting.examples import Examples
from fitting.warehouse import Warehouse

# Rough guesses to start from. A weak penalty holds the fit near them where logs say little.
START = {
    "seconds": 45.0,
    "token_slope": 0.3,
    "token_slope_deviation": 0.2,
    "platform_effect": 0.5,
    "type_effect": 0.5,
    "drift": 0.3,
    "memory": 8.0,
    "job_effect": 0.12,
    "task_noise": 1.5,
    "first_tasks_noise": 3.0,
    "shift_within_job": 0.15,
}
PENALTY = 0.05

# Each job as it stood after a share of its tasks, with what the whole and the rest came to.
_JOBS = """
    with tasks as (
        select job_id, work_ms / 1e3 as seconds,
            percent_rank() over (partition by job_id order by submitted_at)
                < [0.03, 0.1, 0.3, 0.6][1 + (hash(job_id) % 4)::int] as is_early
        from main_crowdcast.tasks where work_ms is not null
    ),
    outcomes as (
        select job_id, avg(seconds) as whole, avg(seconds) filter (not is_early) as rest,
            avg(seconds) filter (is_early) as early, count_if(is_early)::double as n_early
        from tasks group by job_id having count(*) >= 100 and rest is not null
    )
    select job_id, whole, rest,
        struct_update(
            jobs, timed := [n_early] || jobs.timed[2:], seconds := [early] || jobs.seconds[2:]
        ) as jobs
    from int_crowdcast__effort_evidence join outcomes using (job_id) order by job_id
"""


def examples(warehouse: Warehouse, sources: Mapping[str, str]) -> Examples:
    table = warehouse.query(_JOBS)
    return Examples(
        source=np.array([sources[job_id] for job_id in table["job_id"].to_pylist()]),
        weight=np.ones(len(table)),
        columns={
            "jobs": np.array(arrow.read_list_structs(table["jobs"].chunk(0))),
            "actual": np.log(np.column_stack([table["whole"], table["rest"]])),
        },
    )


def fit(examples: Examples, left_out: Iterable[str]) -> Coefficients:
    shares = examples.shares(left_out, {})

    def named(shifts: Floats) -> Coefficients:
        return {
            name: start * np.exp(shift)
            for (name, start), shift in zip(START.items(), shifts, strict=True)
        }

    def loss(shifts: Floats) -> float:
        fitted = named(shifts)
        estimates = np.array([predict(fitted, jobs) for jobs in examples.columns["jobs"]])
        deviation = estimates[:, 1::2]
        score = (examples.columns["actual"] - estimates[:, ::2]) / deviation
        # Logistic errors, so that a few odd jobs do not widen every interval.
        half = score * np.pi / 12**0.5
        surprise = np.log(deviation) + 2 * np.logaddexp(half, -half)
        return float(shares @ surprise @ [1, 0.5] + PENALTY * shifts @ shifts)

    return named(minimize(loss, np.zeros(len(START)), method="L-BFGS-B", tol=1e-4).x)
