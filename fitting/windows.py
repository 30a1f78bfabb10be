"""Situations from all through each job's life, with what then happened."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crowdcast_udfs.arrays import Floats
from crowdcast_udfs.auto.situation import Situation
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.sql.pools import read_situations
from fitting.warehouse import Warehouse

# Whole hours, early ones more often; moments spread over the job's tasks; and its launch.
_CUTOFFS = """
    with hours as (
        select job_id, job_hour, hour_at, max(job_hour) over (partition by job_id) as last_hour
        from job_hourly join jobs using (job_id) where hour_at <= last_task_at
    ),
    shares as (select (i + 0.5) / {n_shares} as share from range({n_shares}) as steps(i) union all select 0.01)
    select 'backtest' as purpose, job_id, hour_at as cutoff_at, null::timestamptz as seen_until
    from hours where job_hour > 0
    qualify row_number() over (partition by job_id order by hash(job_id, job_hour)::double * (job_hour + 150))
        <= if(last_hour < 48, {n_hours} // 8, {n_hours})
    union
    select 'completion', job_id, submitted_at, submitted_at
    from int_crowdcast__task_sequence join jobs using (job_id), shares where task_number = ceil(share * n_tasks)
    union
    select 'launch', job_id, first_task_at, null from jobs where n_tasks > 0
"""


class Window(NamedTuple):
    job_id: str
    purpose: str
    situation: Situation
    times: Floats  # of all the job's tasks, in order
    is_finished: bool


def windows(warehouse: Warehouse, n_hours: int, n_shares: int) -> Iterator[Window]:
    """Up to `n_hours` and `n_shares` cutoffs of each kind a job."""
    warehouse.use_cutoffs(_CUTOFFS.format(n_hours=n_hours, n_shares=n_shares))
    jobs = warehouse.query("""
        select job_id, status = 'finished' as is_finished, list(epoch(submitted_at) order by submitted_at) as times
        from tasks join jobs using (job_id) group by all
    """)
    ids = jobs["job_id"].to_pylist()
    times = dict(zip(ids, arrow.read_lists(jobs["times"].chunk(0)), strict=True))
    is_finished = dict(zip(ids, jobs["is_finished"].to_pylist(), strict=True))
    table = warehouse.query(
        "from int_crowdcast__window_situations where tasks_left > 0 and not is_companion order by window_id"
    )
    situations = read_situations(table["situation"].chunk(0))
    for job_id, purpose, situation in zip(
        table["job_id"].to_pylist(), table["purpose"].to_pylist(), situations, strict=True
    ):
        yield Window(job_id, purpose, situation, times[job_id], is_finished[job_id])


def arrived(window: Window, moments: Floats) -> Floats:
    """Tasks from the cutoff to each moment."""
    done = np.searchsorted(window.times, moments) - window.situation.record.tasks_done
    return np.asarray(np.maximum(done, 0))
