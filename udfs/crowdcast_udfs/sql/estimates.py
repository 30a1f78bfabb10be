"""The SQL function behind effort. Only the marts call it."""

import numpy as np
import pyarrow as pa

from crowdcast_udfs.auto import effort
from crowdcast_udfs.auto.fitted import coefficients
from crowdcast_udfs.failures import log_failure
from crowdcast_udfs.sql import arrow
from crowdcast_udfs.workers import in_workers


def _struct_type(names: tuple[str, ...], field_type: str) -> str:
    return f"struct({', '.join(f'{name} {field_type}' for name in names)})"


EFFORT_JOBS_TYPE = _struct_type(effort.JOB_FIELDS, "double[]")
EFFORT_TYPE = _struct_type(effort.Estimate._fields, "double")


@in_workers
def crowdcast_effort(jobs: pa.Array) -> pa.Array:
    fitted = coefficients("effort", effort.FEATURES)
    estimates = []
    for row in arrow.read_list_structs(jobs):
        try:
            estimates.append(effort.predict(fitted, row))
        except Exception:
            log_failure("The effort estimate")
            estimates.append(effort.Estimate(np.nan, np.nan, np.nan, np.nan))
    return arrow.struct(
        {
            name: arrow.finite([getattr(estimate, name) for estimate in estimates])
            for name in effort.Estimate._fields
        }
    )
