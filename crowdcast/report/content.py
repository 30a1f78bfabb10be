"""All that the report shows. A section whose mart was not built is empty."""

from typing import Any

from duckdb import DuckDBPyConnection

from crowdcast.report import earlier_releases
from crowdcast.report.jobs import jobs_and_charts
from crowdcast.report.quality import quality_by_job
from crowdcast.report.sections import SECTIONS
from crowdcast.sql import records, table_names

_BUILD = """
    select *, vars ->> 'timezone' as zone, vars ->> 'horizon' as horizon, vars ->> 'level' as level from build_info
"""


def gather(con: DuckDBPyConnection) -> dict[str, Any]:
    built = table_names(con)
    earlier_releases.fill_in(con, built)
    (build,) = records(con, _BUILD)
    jobs, charts = jobs_and_charts(con) if "jobs" in built else ([], [])
    sections = {
        name: records(con, query) if mart in built else []
        for name, (mart, query) in SECTIONS.items()
    }
    return sections | {
        "build": build,
        "now": build["as_of"],
        # Before there was a backtest_info, only the last build's settings were stored.
        "backtests": next(iter(sections["backtest_info"]), build),
        "log": next(iter(sections["totals"]), None),
        "jobs": jobs,
        "names": {
            job["job_id"]: f"{job['job_id']} {(job['title'] or '')[:120]}" for job in jobs
        },  # to search by
        "charts": charts,
        "quality": quality_by_job(con, "jobs" in built) if "job_quality" in built else [],
    }
