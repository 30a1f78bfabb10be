"""An open job's line in the summary."""

from datetime import datetime

from crowdcast.formatting import day, finish, finish_range, money, number, on_time, percent
from crowdcast.sql import Record
from crowdcast.urgency import JOB_ORDER

QUERY = f"""
    with next_days as (
        select job_id, arg_min(daily_forecasts, starts_on) as next_day from daily_forecasts, build_info
        where is_working_day and starts_on > as_of::date group by job_id
    )
    select *, count(*) over () as n_rows
    from job_completion
    left join (select job_id, cost_to_finish, currency, pay_basis, hours_basis from job_costs) using (job_id)
    left join (select * exclude (cutoff_at) from job_outlook where metric = 'tasks') using (job_id)
    left join next_days using (job_id)
    order by {JOB_ORDER}
"""


def cells(job: Record, now: datetime) -> tuple[str | None, ...]:
    chance = on_time(job["deadline_probability"], job["deadline_at"], now)
    return job["job_id"], _done(job), _coming(job, now), _finish(job, now), chance, _cost(job)


def _done(job: Record) -> str:
    if job["status"] == "planned":
        return "planned"
    return (
        str(job["basis"]).replace("_", " ") if job["progress"] is None else percent(job["progress"])
    )


def _coming(job: Record, now: datetime) -> str | None:
    """Before a weekend or a holiday, the coming hours have little to say."""
    if job["forecast"] is None:
        return None
    if (later := job["next_day"]) and job["forecast"] < later["tasks"] / 2:
        amounts = later["tasks"], later["tasks_lower"], later["tasks_upper"]
        when = f"on {day(later['starts_on'], now)}"
    else:
        amounts, when = (
            (job["forecast"], job["lower_bound"], job["upper_bound"]),
            f"in {job['horizon']} h",
        )
    return "{} ({} to {}) {}".format(*map(number, amounts), when)


def _finish(job: Record, now: datetime) -> str | None:
    if job["finish_p50"] is None:
        return None if job["closing_probability"] is None else "closes first"
    between = finish_range(job["finish_p10"], job["finish_p90"], now)
    return finish(job["finish_p50"], now) + (f" ({between})" if between else "")


def _cost(job: Record) -> str:
    is_rough = job["cost_to_finish"] and (job["pay_basis"], job["hours_basis"]) == (
        "per_hour",
        "borrowed",
    )
    return ("about " if is_rough else "") + money(job["cost_to_finish"], job["currency"])
